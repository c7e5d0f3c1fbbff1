import { stringify } from 'smol-toml';
import { lineEndOf } from '../contract/text';
import { parseTable } from './formats';
import { asTable, type Table } from './values';

/** Whole TOML blocks, added at the end and removed with the line break that came with them. */

export function appendBlock(text: string, header: string, values: Table): string {
  const lineEnd = lineEndOf(text);
  const inline = (value: unknown): string =>
    typeof value === 'object' && !Array.isArray(value)
      ? `{ ${Object.entries(asTable(value))
          .map(([key, inner]) => `${key} = ${inline(inner)}`)
          .join(', ')} }`
      : stringify({ value }).trim().slice('value = '.length);
  const block = [header, ...Object.entries(values).map(([key, value]) => `${key} = ${inline(value)}`)].join(
    lineEnd,
  );
  return (text && text + lineEnd) + block + (text === '' || text.endsWith('\n') ? lineEnd : '');
}

/** Removes each block whose header and values `unwanted` picks. Its comment lines stay. */
export function removeBlocks(text: string, unwanted: (header: string, values: Table) => boolean): string {
  const block =
    /((?:\r?\n){0,2})^[ \t]*(\[.*\])[ \t]*(?:#.*)?((?:(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n))*\r?\n[ \t]*[^\s[#].*)*)/gm;
  const edited = text.replace(block, (whole: string, before: string, header: string, body: string) => {
    let values: Table;
    try {
      values = parseTable(body, 'toml');
    } catch {
      // It only looked like a block, inside a long string or array.
      return whole;
    }
    if (!unwanted(header.replace(/[\s"']/g, ''), values)) return whole;
    const comments = body.match(/^[ \t]*#.*/gm) ?? [];
    return comments.length > 0 ? before + comments.join(lineEndOf(text)) : '';
  });
  return /^\r?\n/.test(text) ? edited : edited.replace(/^(?:\r?\n)+/, '');
}
