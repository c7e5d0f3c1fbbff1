import fs from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import lockfile from 'proper-lockfile';
import { Failure } from '../contract/notes';
import { errorCode, isPresent } from './read';

/** Where a write to `file` lands, even through a link whose target does not exist yet. */
function destinationOf(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  return isPresent(file) ? path.resolve(path.dirname(file), fs.readlinkSync(file)) : file;
}

/** Replaces a file in one step. A link stays a link, and the mode stays as it was. */
export function writeAtomically(file: string, content: string | Uint8Array, newFileMode?: number): void {
  const destination = destinationOf(file);
  const exists = fs.existsSync(destination);
  // A rename would replace a read-only file, which its owner asked us not to do.
  if (exists) fs.accessSync(destination, fs.constants.W_OK);
  writeFileSync(destination, content, { timeout: 250, ...(!exists && newFileMode && { mode: newFileMode }) });
}

/** Runs `work` while no other Skillcase process holds the lock called `name`. */
export async function withLock<T>(home: string, name: string, work: () => T | Promise<T>): Promise<T> {
  fs.mkdirSync(home, { recursive: true });
  const subject = path.join(home, name);
  const release = await lockfile
    .lock(subject, {
      realpath: false,
      retries: { retries: 600, factor: 1.3, minTimeout: 5, maxTimeout: 60, randomize: true },
    })
    .catch((error: unknown) => {
      throw errorCode(error) === 'ELOCKED' ? new Failure({ code: 'locked', path: subject }) : error;
    });
  try {
    return await work();
  } finally {
    await release();
  }
}
