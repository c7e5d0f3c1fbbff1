import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Failure } from '../contract/notes';
import { readTextIfPresent } from './read';
import { rename, writeLike } from './write';

/** Editing a file that another program may save at any moment, and that knows nothing of our locks. */

const GIVE_UP_MS = 5000;
/** For this long after a save, another may be under way, and the file may be empty or cut short. */
const BUSY_MS = 250;
/** Time for such a save to land, before the file is read back. */
const SETTLE_MS = 25;
const RETRY_MS = 5;

const isBusy = (stats: fs.Stats | undefined): boolean =>
  stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) < BUSY_MS;

const isSameVersion = (a: fs.Stats | undefined, b: fs.Stats | undefined): boolean =>
  a?.ino === b?.ino && a?.size === b?.size && a?.mtimeMs === b?.mtimeMs && a?.ctimeMs === b?.ctimeMs;

const statOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });

/** A stat does not wait for another program's rename, which can take milliseconds. A read of the folder does. */
function waitForRenamesBeside(file: string): void {
  const folder = fs.opendirSync(path.dirname(file), { bufferSize: 1 });
  folder.readSync();
  folder.closeSync();
}

/** What is in a file that was open while it was replaced, once any save into it has ended. */
async function lastTextOf(descriptor: number): Promise<string> {
  for (
    let stats = fs.fstatSync(descriptor);
    stats.size === 0 && isBusy(stats);
    stats = fs.fstatSync(descriptor)
  )
    await delay(2);
  return fs.readFileSync(descriptor, 'utf8');
}

interface Replacement {
  isDone: boolean;
  /** A save that began just before the rename, and so went into the file that was replaced. */
  lateText?: string;
}

/** Puts `staged` in the file's place, or without it deletes the file, unless it no longer holds `expected`. */
async function replaceIfUnchanged(
  file: string,
  expected: string | undefined,
  staged: string | undefined,
  settles: boolean,
): Promise<Replacement> {
  const version = statOf(file);
  // Windows does not replace a file that is open, which also means that no save can go astray there.
  const replaced = version && process.platform !== 'win32' ? fs.openSync(file, 'r') : undefined;
  try {
    if (readTextIfPresent(file) !== expected) return { isDone: false };
    waitForRenamesBeside(file);
    // The last look is a stat, since it leaves the shortest gap before the rename.
    if (!isSameVersion(version, statOf(file))) return { isDone: false };
    if (staged === undefined) fs.rmSync(file);
    else rename(staged, file);

    if (settles && isBusy(version)) await delay(SETTLE_MS);
    const last = replaced === undefined ? expected : await lastTextOf(replaced);
    return { isDone: true, lateText: last === expected ? undefined : last };
  } finally {
    if (replaced !== undefined) fs.closeSync(replaced);
  }
}

export interface SharedFile {
  path: string;
  /** Where its next text is put together, on the same disk. */
  staging: string;
  /** A program saves it by itself, and not only a person now and then. */
  isForeign: boolean;
  newFileMode?: number;
}

/**
 * Edits a file until it reads back with nothing left to edit. `edit` gets the text as it is now, so whatever
 * the other program saved meanwhile stays. Undefined stands for no file.
 */
export async function updateSharedFile(
  { path: file, staging, isForeign, newFileMode }: SharedFile,
  edit: (text: string | undefined) => string | undefined,
): Promise<void> {
  let rescued: { text: string; over: string | undefined } | undefined;
  const deadline = performance.now() + GIVE_UP_MS;
  // The first three are a write, a second try and a read back, however slow the machine.
  for (let attempt = 0; attempt < 3 || performance.now() < deadline; attempt++) {
    let onDisk: string | undefined;
    let next: string | undefined;
    try {
      onDisk = readTextIfPresent(file);
      if (onDisk === '' && isBusy(statOf(file))) {
        await delay(RETRY_MS);
        continue;
      }
      next = edit(rescued && rescued.over === onDisk ? rescued.text : onDisk);
    } catch (error) {
      // What cannot be read may be half of a save.
      if (!(error instanceof Failure) || !isBusy(statOf(file))) throw error;
      await delay(RETRY_MS);
      continue;
    }
    if (next === onDisk) return;
    // Against a program that keeps saving, waiting for the disk would lose every race.
    if (next !== undefined) writeLike(file, staging, next, { newFileMode, flush: attempt < 2 });
    const { isDone, lateText } = await replaceIfUnchanged(
      file,
      onDisk,
      next === undefined ? undefined : staging,
      isForeign,
    );
    if (isDone) rescued = lateText === undefined ? undefined : { text: lateText, over: next };
  }
  throw new Failure({ code: 'keeps-changing', path: file });
}
