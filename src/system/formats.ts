import { parse as parseJsonc, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { messageOf } from '../contract/notes';
import { withoutBom } from '../contract/text';
import { isTable, type Table } from './values';

/** The formats of other programs' settings. Each program is strict in its own way. */
export const SYNTAXES = ['json', 'json-with-comments', 'jsonc', 'toml'] as const;
export type Syntax = (typeof SYNTAXES)[number];

/** Throws, naming the line, wherever the program that owns the file would reject it. */
export function parseTable(saved: string, format: Syntax): Table {
  const text = withoutBom(saved);
  if (format === 'toml') return parseToml(text, { integersAsBigInt: 'asNeeded' });
  const errors: ParseError[] = [];
  const options = {
    disallowComments: format === 'json',
    allowTrailingComma: format === 'jsonc',
    allowEmptyContent: true,
  };
  const value: unknown = parseJsonc(text, errors, options) ?? {};
  const [error] = errors;
  if (error)
    throw new Error(
      `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`,
    );
  if (!isTable(value)) throw new Error('not an object');
  return value;
}

/** The first line of a parser's complaint. The rest may quote the file, secrets and all. */
export function complaintOf(error: unknown): string {
  const first = messageOf(error).split('\n')[0] ?? '';
  return error instanceof Error && 'line' in error ? `${first} on line ${String(error.line)}` : first;
}
