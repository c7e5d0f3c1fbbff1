import { isError } from '../contract/notes';
import { lineEndOf, withoutBom } from '../contract/text';
import { parseSkill, type SkillFile } from './parse';

/** Writes down what the loader already reads, so the meaning cannot change. Every other byte stays. */
export function fixSkill(saved: string, file: SkillFile): string {
  const { head, frontmatter } = parseSkill(saved, file);
  if (head.diagnostics?.some(isError)) return saved;
  const lines = withoutBom(saved).split(/(?<=\n|\r(?!\n))/);
  for (const { line, count, text } of frontmatter.repairs.toSorted((a, b) => b.line - a.line)) {
    const lineEnd = /\r?\n?$/.exec(lines[line + count - 2] ?? '')?.[0] ?? '';
    lines.splice(line - 1, count, text.replaceAll('\n', lineEndOf(saved)) + lineEnd);
  }
  return lines.join('');
}
