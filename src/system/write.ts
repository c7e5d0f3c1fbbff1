import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { realOrSame } from './paths';
import { errorCode, isPresent } from './read';

const RENAME_TRIES = 10;

/** Where a write to `file` lands, even through a link whose target does not exist yet. */
export function destinationOf(file: string): string {
  const isDangling = !fs.existsSync(file) && isPresent(file);
  return realOrSame(isDangling ? path.resolve(path.dirname(file), fs.readlinkSync(file)) : file);
}

/** Replaces one of Skillcase's own files in one step. */
export function writeAtomically(file: string, content: string, mode?: number): void {
  writeFileSync(file, content, { timeout: 250, ...(mode && { mode }) });
}

/** On Windows a virus scanner or an indexer holds a new file open for a moment. */
export function rename(from: string, to: string): void {
  for (let tries = 1; ; tries++) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      const isBusy = process.platform === 'win32' && ['EPERM', 'EBUSY'].includes(errorCode(error));
      if (!isBusy || tries === RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);
    }
  }
}

/** Writes the file that is to replace `original`, with its owner and its mode. */
export function writeLike(
  original: string,
  file: string,
  content: string | Uint8Array,
  { newFileMode = 0o666, flush = true }: { newFileMode?: number; flush?: boolean } = {},
): void {
  const stats = isPresent(original) ? fs.lstatSync(original) : undefined;
  const like = stats?.isFile() ? stats : undefined;
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, content, { mode: like?.mode ?? newFileMode, flush });
  if (!like) return;
  fs.chmodSync(file, like.mode);
  if (process.getuid?.() === 0) fs.chownSync(file, like.uid, like.gid);
}

/** By its mode too, so that the answer is the same for root. */
export function isReadOnly(place: string): boolean {
  try {
    fs.accessSync(place, fs.constants.W_OK);
    const stats = fs.statSync(place);
    // Windows marks many ordinary folders as read-only, and means nothing by it.
    return (stats.mode & 0o222) === 0 && !(stats.isDirectory() && process.platform === 'win32');
  } catch {
    return true;
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It holds something, or is gone already.
  }
}

/** Calls `visit` for a place and everything below it, parents first. Links are not followed. */
export function visitAll(place: string, visit: (file: string, stats: fs.Stats) => void): void {
  const stats = fs.lstatSync(place);
  visit(place, stats);
  for (const name of stats.isDirectory() ? fs.readdirSync(place) : [])
    visitAll(path.join(place, name), visit);
}

/** Deletes what is Skillcase's own to delete, read-only folders included. */
export function erase(place: string): void {
  try {
    fs.rmSync(place, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    if (!['EACCES', 'EPERM', 'ENOTEMPTY'].includes(errorCode(error))) throw error;
    visitAll(place, (file, stats) => stats.isDirectory() && fs.chmodSync(file, 0o700));
    fs.rmSync(place, { recursive: true, force: true });
  }
}

export function copyExactly(from: string, to: string): void {
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}
