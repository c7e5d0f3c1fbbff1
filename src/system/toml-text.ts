import { patch } from '@decimalturn/toml-patch';
import { stringify } from 'smol-toml';
import { lineEndOf } from '../contract/text';
import { parseTable } from './formats';
import { asArray, asTable, dig, identityOf, isSameValue, isTable, memoise, type Table } from './values';

/** Whole TOML blocks, added at the end and removed with the line break that came with them. */

function appendBlock(text: string, header: string, values: Table): string {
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
function removeBlocks(text: string, unwanted: (header: string, values: Table) => boolean): string {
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

const isBareKey = (key: string): boolean => /^[\w-]+$/.test(key);

/** Whether a list is written as `[[section.key]]` blocks, rather than inline. */
export const hasBlocks = (text: string, section: string, key: string): boolean =>
  new RegExp(`^[ \\t]*\\[\\[\\s*${section}\\s*\\.\\s*${key}\\s*\\]\\]`, 'm').test(text);

function withoutUnwantedBlocks(text: string, current: Table, wanted: Table): string {
  const itemsWanted = memoise(
    (name: string) => new Set(asArray(dig(wanted, ...name.split('.'))).map(identityOf)),
  );
  const itemsNow = memoise(
    (name: string) => new Set(asArray(dig(current, ...name.split('.'))).map(identityOf)),
  );
  return removeBlocks(text, (header, values) => {
    const name = header.replace(/^\[+|\]+$/g, '');
    if (header.startsWith('[['))
      return itemsNow(name).has(identityOf(values)) && !itemsWanted(name).has(identityOf(values));
    return dig(current, ...name.split('.')) !== undefined && dig(wanted, ...name.split('.')) === undefined;
  });
}

function withMissingBlocks(text: string, wanted: Table): string {
  const current = parseTable(text, 'toml');
  let edited = text;
  for (const [section, members] of Object.entries(wanted)) {
    for (const [key, value] of Object.entries(isBareKey(section) ? asTable(members) : {})) {
      const present = dig(current, section, key);
      if (!isBareKey(key) || isSameValue(present, value)) continue;
      if (isTable(value) && present === undefined) edited = appendBlock(edited, `[${section}.${key}]`, value);
      const isInline = present !== undefined && !hasBlocks(text, section, key);
      const known = new Set(asArray(present).map(identityOf));
      const missing = isInline ? [] : asArray(value).filter((item) => !known.has(identityOf(item)));
      for (const item of missing.filter(isTable)) edited = appendBlock(edited, `[[${section}.${key}]]`, item);
    }
  }
  return edited;
}

/**
 * Text that reads as `wanted`. Whole blocks come and go as text, because the library's patcher takes the comments
 * beside a table along with it. The patcher does whatever is left.
 */
export function rewriteToml(text: string, current: Table, wanted: Table): string {
  const edited = withMissingBlocks(withoutUnwantedBlocks(text, current, wanted), wanted);
  return isSameValue(parseTable(edited, 'toml'), wanted) ? edited : patch(edited, wanted);
}
