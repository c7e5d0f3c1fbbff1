import { hash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Failure } from '../contract/notes';
import { errorCode, isMissing } from './read';
import { lazy } from './values';
import { removeIfEmpty } from './write';

/**
 * A lock is a folder, and whoever has the only file in it holds it. The file's name says which process that is,
 * so a dead owner is replaced at once and a slow one never. Lock libraries go by age alone, which confuses the two.
 */

const WAIT_LIMIT_MS = 60_000;
/** For an owner that cannot be looked up: on another machine, or on a system without /proc. */
const SILENCE_LIMIT_MS = 10_000;
const UNKNOWN = 'unknown';

export interface Lock {
  /** Tells others that the owner is alive, and says whether the lock is still its own. */
  isHeld: () => boolean;
  release: () => void;
}

function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return UNKNOWN;
  }
}

/** Tells a process from a later one with the same pid. One that has ended and was not yet reaped has none. */
const startOf = (pid: number): string =>
  fromProc(() => {
    const fields = fs
      .readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return fields[0] === 'Z' ? 'ended' : (fields[19] ?? UNKNOWN);
  });

/** Pids mean the same only where this is the same. */
const machine = lazy(() =>
  hash('sha256', os.hostname() + fromProc(() => fs.readlinkSync('/proc/self/ns/pid'))).slice(0, 8),
);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** So that a claim which this process failed to delete does not hold it up for good. */
const ownClaims = new Set<string>();

function isAbandoned(claim: string): boolean {
  const [where, pid, started] = path.basename(claim).split('-');
  if (where === machine()) {
    if (Number(pid) === process.pid) return !ownClaims.has(claim);
    if (!isRunning(Number(pid))) return true;
    const actual = startOf(Number(pid));
    if (actual !== UNKNOWN && started !== UNKNOWN) return actual !== started;
  }
  const touched = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A date in the future is no sign of life either.
  return Math.abs(Date.now() - touched) > SILENCE_LIMIT_MS;
}

function holding(claim: string): Lock {
  const isHeld = (): boolean => {
    try {
      fs.utimesSync(claim, new Date(), new Date());
      return true;
    } catch (error) {
      return !isMissing(error);
    }
  };
  const release = (): void => {
    ownClaims.delete(claim);
    try {
      fs.rmSync(claim, { force: true });
    } catch {
      // The next to want the lock deletes it.
    }
    removeIfEmpty(path.dirname(claim));
  };
  ownClaims.add(claim);
  return { isHeld, release };
}

/** The lock, unless another process has it. */
export function tryLock(folder: string): Lock | undefined {
  const own = [machine(), process.pid, startOf(process.pid), randomBytes(4).toString('hex')].join('-');
  const lock = holding(path.join(folder, own));
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, own), '');
    const others = fs.readdirSync(folder).filter((name) => name !== own);
    const abandoned = others.map((name) => path.join(folder, name)).filter(isAbandoned);
    for (const claim of abandoned) fs.rmSync(claim, { force: true });
    if (abandoned.length === others.length) return lock;
  } catch (error) {
    // The last owner may take the folder away just as this one comes.
    if (errorCode(error) !== 'ENOENT') {
      lock.release();
      throw error;
    }
  }
  lock.release();
  return undefined;
}

/** `subject` is what the user is told is busy. */
export async function waitForLock(folder: string, subject: string): Promise<Lock> {
  const deadline = performance.now() + WAIT_LIMIT_MS;
  for (let pause = 4; performance.now() < deadline; pause = Math.min(pause * 1.5, 60)) {
    const lock = tryLock(folder);
    if (lock) return lock;
    await delay(pause * (0.5 + Math.random()));
  }
  throw new Failure({ code: 'locked', path: subject });
}
