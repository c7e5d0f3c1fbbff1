import * as z from 'zod/mini';
import { Failure, noteOf, type Note } from '../contract/notes';
import { withoutBom } from '../contract/text';
import { errorCode, readTextIfPresent } from './read';
import { dig } from './values';

/** Reads the text of one of Skillcase's own JSON files. A damaged or newer one is refused, so it is never overwritten. */
export function parseRecord<T extends { version: number }>(
  file: string,
  text: string,
  schema: z.ZodMiniType<T>,
  newest = 1,
): T {
  let json: unknown;
  try {
    json = JSON.parse(withoutBom(text));
  } catch {
    // The parser's own words quote the file, which may hold secrets.
    throw new Failure({ code: 'damaged-file', path: file, detail: 'JSON' });
  }
  if (Number(dig(json, 'version')) > newest) throw new Failure({ code: 'newer-format', path: file });
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Failure({
    code: 'damaged-file',
    path: file,
    detail: parsed.error.issues[0]?.path.join('.') ?? '',
  });
}

export function readRecord<T extends { version: number }>(
  file: string,
  schema: z.ZodMiniType<T>,
  newest = 1,
): T | undefined {
  const text = readTextIfPresent(file);
  return text === undefined ? undefined : parseRecord(file, text, schema, newest);
}

export const recordText = (record: object): string => `${JSON.stringify(record, null, 2)}\n`;

/** Why a record could not be read, naming its file. */
export function recordFault(file: string, error: unknown): Note {
  const note = noteOf(error);
  return note.code === 'damaged-file' || note.code === 'newer-format'
    ? note
    : { code: 'damaged-file', path: file, detail: errorCode(error) };
}
