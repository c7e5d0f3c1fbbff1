import { Failure } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { fixSkill } from '../skill/fix';
import { readSkill, type SkillFile } from '../skill/parse';
import type { Host } from '../system/host';
import { abbreviate, realOrSame } from '../system/paths';
import { recordChange } from '../changes/log';
import { replaceFile } from '../changes/trash';

/** The safe fixes for a file, if it needs any. */
export function proposeFix(file: SkillFile): TextChange | undefined {
  // A link named SKILL.md can lead to any file of the user's.
  if (!realOrSame(file.path).endsWith('.md')) return undefined;
  const before = readSkill(file).text;
  const after = before === undefined ? undefined : fixSkill(before, file);
  return before !== undefined && after !== undefined && after !== before
    ? { path: file.path, before, after }
    : undefined;
}

/** Writes a proposed fix, and returns the trash id of the original. */
export function applyFix(host: Host, file: SkillFile, { before, after }: TextChange): string[] {
  if (readSkill(file).text !== before) throw new Failure({ code: 'changed-on-disk', path: file.path });
  const trash = replaceFile(host, file.path, after, 'fix');
  recordChange(host, { action: 'fix', subjects: [abbreviate(file.path, host.userHome)], trash });
  return trash;
}
