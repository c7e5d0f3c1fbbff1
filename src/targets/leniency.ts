import { isError, type Diagnostic } from '../contract/notes';
import type { AgentId } from '../contract/sources';
import { normalise } from '../contract/text';
import { hasDiagnostic, hasLateFrontmatter, SKILL_FILE_LIMIT, type SkillHead } from '../skill/head';
import { parseSkill } from '../skill/parse';
import { readBytes } from '../system/read';
import { missed, type AgentReading, type SkillOnDisk } from './agent';

/** Each agent forgives different flaws in a file. These were found by running them. */
export interface Leniency {
  needs: ('name' | 'description')[];
  /** Fields that must be of the standard's type. */
  typed?: string[];
  /** Flaws that Skillcase reads through and the agent does not. */
  stoppedBy: (flaw: Diagnostic) => boolean;
  /** Invalid YAML from which it still takes the name and description. */
  salvages?: (detail: string) => boolean;
  /** How it decodes bytes that are not UTF-8, if it does. */
  decodes?: (bytes: Buffer) => string;
}

function reread(skill: SkillOnDisk, textOf: (bytes: Buffer) => string): SkillHead {
  try {
    return parseSkill(textOf(readBytes(skill.path, SKILL_FILE_LIMIT)), skill).head;
  } catch {
    // It has gone since the scan, and the next scan will say so.
    return skill.head;
  }
}

function nameAndDescription(bytes: Buffer): string {
  const [, yaml = ''] = normalise(bytes.toString()).split(/^---[ \t]*$/m);
  return `---\n${(yaml.match(/^(?:name|description):.*(?:\n[ \t]+.*)*/gm) ?? []).join('\n')}\n---`;
}

/** The head as an agent that insists on a frontmatter reads it, or why it skips the file. */
export function readAs(
  agent: AgentId,
  skill: SkillOnDisk,
  { needs, typed, stoppedBy, salvages, decodes }: Leniency,
): AgentReading {
  let { head } = skill;
  const mistyped = head.mistyped?.find((field) => typed?.includes(field));
  if (mistyped) return missed({ code: 'agent-field-type', agent, field: mistyped });
  if (!head.diagnostics) return { kind: 'read', head };
  if (hasLateFrontmatter(head)) return missed({ code: 'agent-cannot-parse', agent });
  if (decodes && hasDiagnostic(head, 'not-utf8')) head = reread(skill, decodes);
  else if (head.diagnostics.some((flaw) => flaw.code === 'yaml-invalid' && salvages?.(flaw.detail)))
    head = reread(skill, nameAndDescription);

  const isFatal = (flaw: Diagnostic): boolean =>
    (isError(flaw) && flaw.code !== 'not-boolean') || flaw.code === 'no-frontmatter' || stoppedBy(flaw);
  if (head.diagnostics?.some(isFatal)) return missed({ code: 'agent-cannot-parse', agent });
  const field = needs.find((name) => hasDiagnostic(head, `${name}-missing`));
  return field ? missed({ code: 'agent-needs-field', agent, field }) : { kind: 'read', head };
}
