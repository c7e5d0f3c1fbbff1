import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { Failure } from '../contract/notes';
import { readTextIfPresent } from './read';
import { rename, writeLike } from './write';

/** Editing a file that another program may save at any moment, and that knows nothing of our locks. */

const ATTEMPTS = 200;
/** A program that saves in place empties the file first. This long afterwards, it is taken to be really empty. */
const SAVE_TIME_MS = 250;

const isBeingSaved = (stats: fs.Stats | undefined): boolean =>
  stats?.size === 0 && Math.abs(Date.now() - stats.mtimeMs) < SAVE_TIME_MS;

const isSameVersion = (a: fs.Stats | undefined, b: fs.Stats | undefined): boolean =>
  a?.ino === b?.ino && a?.size === b?.size && a?.mtimeMs === b?.mtimeMs && a?.ctimeMs === b?.ctimeMs;

const statOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });

/** What is in a file that was open while it was replaced, once any save into it has ended. */
async function lastTextOf(descriptor: number): Promise<string> {
  while (isBeingSaved(fs.fstatSync(descriptor))) await delay(2);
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
): Promise<Replacement> {
  const version = statOf(file);
  // Windows does not replace a file that is open, which also means that no save can go astray there.
  const replaced = version && process.platform !== 'win32' ? fs.openSync(file, 'r') : undefined;
  try {
    // The last look is a stat, since it leaves the shortest gap before the rename.
    if (readTextIfPresent(file) !== expected || !isSameVersion(version, statOf(file)))
      return { isDone: false };
    if (staged === undefined) fs.rmSync(file);
    else rename(staged, file);
    const last = replaced === undefined ? expected : await lastTextOf(replaced);
    return { isDone: true, lateText: last === expected ? undefined : last };
  } finally {
    if (replaced !== undefined) fs.closeSync(replaced);
  }
}

/**
 * Edits a file until it reads back with nothing left to edit. `edit` gets the text as it is now, so whatever
 * the other program saved meanwhile stays. Undefined stands for no file.
 */
export async function updateSharedFile(
  file: string,
  staging: string,
  edit: (text: string | undefined) => string | undefined,
  newFileMode?: number,
): Promise<void> {
  let rescued: { text: string; over: string | undefined } | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const onDisk = readTextIfPresent(file);
    if (onDisk === '' && isBeingSaved(statOf(file))) {
      await delay(5);
      continue;
    }
    const next = edit(rescued && rescued.over === onDisk ? rescued.text : onDisk);
    if (next === onDisk) return;
    if (next !== undefined) writeLike(file, staging, next, newFileMode);
    const { isDone, lateText } = await replaceIfUnchanged(
      file,
      onDisk,
      next === undefined ? undefined : staging,
    );
    if (isDone) rescued = lateText === undefined ? undefined : { text: lateText, over: next };
  }
  throw new Failure({ code: 'keeps-changing', path: file });
}
