import { stringify } from 'yaml';
import { normalise, savedLike } from '../contract/text';
import { readFrontmatter } from './frontmatter';

/** The file with another `name`, and otherwise as it was. */
export function withName(saved: string, name: string): string {
  const text = normalise(saved);
  const { present, fields, bodyLine } = readFrontmatter(text);
  const entry = `name: ${stringify(name, { lineWidth: 0 }).trim()}`;
  if (!present) return savedLike(saved, `---\n${entry}\n---\n\n${text}`);
  const lines = text.split('\n');
  const old = fields.get('name');
  if (!old) lines.splice(bodyLine - 2, 0, entry);
  else
    lines.splice(old.line - 1, 1 + lines.slice(old.line).findIndex((line) => !/^[ \t]+\S/.test(line)), entry);
  return savedLike(saved, lines.join('\n'));
}
