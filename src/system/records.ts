import * as z from 'zod/mini';
import { Failure, messageOf } from '../contract/notes';
import { withoutBom } from '../contract/text';
import { readTextIfPresent } from './read';

const versioned = z.object({ version: z.number() });

/** Reads one of Skillcase's own JSON files. A damaged or newer one is refused, so it is never overwritten. */
export function readRecord<T extends { version: 1 }>(file: string, schema: z.ZodMiniType<T>): T | undefined {
  const text = readTextIfPresent(file);
  if (text === undefined) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(withoutBom(text));
  } catch (error) {
    throw new Failure({ code: 'damaged-file', path: file, detail: messageOf(error) });
  }
  if ((versioned.safeParse(json).data?.version ?? 1) > 1)
    throw new Failure({ code: 'newer-format', path: file });
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Failure({
    code: 'damaged-file',
    path: file,
    detail: parsed.error.issues[0]?.path.join('.') ?? '',
  });
}

export const recordText = (record: { version: 1 }): string => `${JSON.stringify(record, null, 2)}\n`;
