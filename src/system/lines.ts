import fs from 'node:fs';
import path from 'node:path';

/** Adds one record to a JSON Lines file. */
export function appendRecord(file: string, record: object): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, 'a+');
  try {
    // A crash can leave half a line, which must not swallow this one.
    const last = Buffer.from('\n');
    fs.readSync(descriptor, last, 0, 1, Math.max(0, fs.fstatSync(descriptor).size - 1));
    fs.appendFileSync(descriptor, `${last.toString() === '\n' ? '' : '\n'}${JSON.stringify(record)}\n`);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The last `limit` records of a JSON Lines file, less any line that a crash cut short. */
export function readRecords(file: string, limit = Infinity): unknown[] {
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trimEnd().split('\n') : [];
  return lines.slice(-limit).flatMap((line) => {
    try {
      return [JSON.parse(line) as unknown];
    } catch {
      return [];
    }
  });
}
