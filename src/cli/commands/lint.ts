import path from 'node:path';
import { lintPath, type LintResult } from '../../catalog/lint-paths';
import { count } from '../../contract/language';
import { sayInEach, severityOf, type Note, type Severity } from '../../contract/notes';
import type { AgentId } from '../../contract/sources';
import { applyFix, proposeFix } from '../../core/fix';
import type { SkillHead } from '../../skill/head';
import { isWithin } from '../../system/paths';
import { isLink } from '../../system/read';
import type { Context } from '../context';
import { diagnosticJson } from '../shapes';
import { diagnosticLine, tell } from '../terminal';

interface LintFlags {
  strict?: boolean;
  fix?: boolean;
  agent?: AgentId;
}

const shown = (file: string): string =>
  isWithin(process.cwd(), file) ? path.relative(process.cwd(), file) || '.' : file;

function fixAll(context: Context, results: LintResult[]): void {
  for (const { path: file, skill } of results) {
    const change = skill && proposeFix(skill.file);
    if (change)
      tell(
        `Fixed ${shown(file)}. To undo: skillcase restore ${applyFix(context.host, skill.file, change).join(' ')}`,
      );
  }
}

async function addAgentFaults(results: LintResult[], id: AgentId): Promise<void> {
  const { AGENTS } = await import('../../targets/status');
  for (const result of results) {
    const { path: file, skill } = result;
    const linkedFile = skill !== undefined && isLink(file);
    const reading: Note | SkillHead | undefined =
      skill?.file.kind === 'flat'
        ? { code: 'agent-needs-folder', agent: id }
        : skill && AGENTS[id].reads({ ...skill.file, head: skill.head, linkedFile });
    if (reading && 'code' in reading)
      result.diagnostics = [...result.diagnostics, { code: 'agent-skips', reason: sayInEach(reading) }];
  }
}

export async function lint(
  context: Context,
  paths: string[],
  { strict = false, fix, agent }: LintFlags,
): Promise<void> {
  const check = (): LintResult[] => paths.flatMap((place) => lintPath(context.resolve(place), strict));
  if (fix) fixAll(context, check());
  const results = check();
  if (agent) await addAgentFaults(results, agent);
  context.result(
    () => ({
      results: results.map((result) => ({
        path: result.path,
        diagnostics: result.diagnostics.map(diagnosticJson),
      })),
    }),
    () =>
      results.flatMap((result) =>
        result.diagnostics.map((found) => diagnosticLine(shown(result.path), found)),
      ),
  );
  const total = (severity: Severity): number =>
    results.flatMap(({ diagnostics }) => diagnostics).filter((found) => severityOf(found) === severity)
      .length;
  const [errors, warnings] = [total('error'), total('warning')];
  const skills = results.filter(({ skill }) => skill).length;
  if (!context.flags.json)
    tell(`${count(skills, 'skill')} checked: ${count(errors, 'error')}, ${count(warnings, 'warning')}.`);
  if (errors > 0 || (strict && warnings > 0)) context.fail();
}
