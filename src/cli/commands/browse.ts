import path from 'node:path';
import { searchSkills } from '../../catalog/search';
import type { Skill } from '../../catalog/types';
import { isError, say, severityOf } from '../../contract/notes';
import { isSwitchable, type State } from '../../contract/skills';
import type { Source } from '../../contract/sources';
import { readResource } from '../../skill/resources';
import type { Context } from '../context';
import { problemJson, skillJson } from '../shapes';
import { diagnosticLine, linesOf, table, tell, type Line, type Style } from '../terminal';

const STATE_STYLES: Record<State, Style> = {
  active: 'green',
  off: 'dim',
  shadowed: 'cyan',
  unavailable: 'yellow',
  invalid: 'red',
};

const skillTable = (skills: Skill[]): Line[] =>
  table(
    skills.map((skill) => [
      [STATE_STYLES[skill.state], skill.state + (skill.pinned ? '*' : '')],
      ['bold', skill.name + (skill.diagnostics.some((found) => severityOf(found) === 'warning') ? ' !' : '')],
      skill.root.source + (skill.root.scope === 'workspace' ? ' (workspace)' : ''),
      ['dim', isSwitchable(skill) ? skill.head.description : say(skill.reason)],
    ]),
    { clipLast: true },
  );

export function list(context: Context, { state, source }: { state?: State; source?: Source }): void {
  const { skills, problems } = context.catalog;
  const shown = skills.filter(
    (skill) => (!state || skill.state === state) && (!source || skill.root.source === source),
  );
  context.result(
    () => ({
      skills: shown.map((skill) => skillJson(context.host, skill)),
      diagnostics: problems.map(problemJson),
    }),
    () => skillTable(shown),
  );
  const { settingsProblems } = context.core;
  const others = context.flags.json ? [] : problems.filter((problem) => !settingsProblems.includes(problem));
  tell(...others.map((problem) => diagnosticLine(problem.path, problem)));
  if (settingsProblems.some(isError)) context.fail();
}

export function search(context: Context, words: string[]): void {
  const matches = searchSkills(context.catalog.skills, words.join(' '));
  context.result(
    () => ({ skills: matches.map((skill) => skillJson(context.host, skill)) }),
    () => skillTable(matches),
  );
  if (matches.length === 0) tell('No skill matches.');
}

export function view(context: Context, ref: string, file: string | undefined): void {
  const skill = context.skill(ref);
  const name = file ?? path.basename(skill.path);
  const text = readResource(skill, name);
  context.result(
    () => ({ ...skillJson(context.host, skill), file: name, text }),
    () => linesOf(text),
  );
}
