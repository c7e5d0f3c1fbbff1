import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../system/host';
import { asTable, dig, type Table } from '../system/values';

export const STAMP_FILE = '.unpacked.json';

/** Which build unpacked the built-in skills, and the hash that each file had then. */
export interface BuiltInStamp {
  version: 1;
  build: unknown;
  files: Table;
}

export const builtInFolder = (host: Host): string => path.join(host.home, 'skills', 'core');

export function readStamp(host: Host): BuiltInStamp | undefined {
  try {
    const stamp: unknown = JSON.parse(fs.readFileSync(path.join(builtInFolder(host), STAMP_FILE), 'utf8'));
    return { version: 1, build: dig(stamp, 'build'), files: asTable(dig(stamp, 'files')) };
  } catch {
    // Without a stamp the skills are unpacked again, which loses nothing.
    return undefined;
  }
}

export function builtInsAreCurrent(host: Host): boolean {
  const [stamp, folder] = [readStamp(host), builtInFolder(host)];
  return (
    stamp?.build === BUILD_ID && Object.keys(stamp.files).every((file) => fs.existsSync(`${folder}/${file}`))
  );
}
