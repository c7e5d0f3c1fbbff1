import fs from 'node:fs';
import path from 'node:path';
import { withoutBom } from '../contract/text';

/** Adds one record to a JSON Lines file, whole or not at all. */
export function appendRecord(file: string, record: object, { flush = false } = {}): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, 'a+');
  const { size } = fs.fstatSync(descriptor);
  try {
    // A crash can leave half a line, which must not swallow this one.
    const last = Buffer.from('\n');
    fs.readSync(descriptor, last, 0, 1, Math.max(0, size - 1));
    fs.appendFileSync(descriptor, `${last.toString() === '\n' ? '' : '\n'}${JSON.stringify(record)}\n`);
    if (flush) fs.fsyncSync(descriptor);
  } catch (error) {
    fs.truncateSync(file, size);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

export interface RecordLine {
  /** From 1. */
  number: number;
  text: string;
  /** Undefined if the line is not JSON. */
  record: unknown;
}

function parseLine(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readLines(file: string): RecordLine[] {
  const lines = fs.existsSync(file) ? withoutBom(fs.readFileSync(file, 'utf8')).split(/\r?\n/) : [];
  return lines.flatMap((text, index) =>
    text.trim() ? [{ number: index + 1, text, record: parseLine(text) }] : [],
  );
}
