import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import * as z from 'zod/mini';
import { journalFile } from '../changes/places';
import { ACTIONS, type Action } from '../contract/activity';
import { STAGING_FOLDER } from '../skill/resources';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { errorCode, isPresent } from '../system/read';
import { readRecord, recordText } from '../system/records';
import { withLock, writeAtomically } from '../system/write';
import { recordChange } from '../changes/log';
import { installedSchema, manifestKey, readManifest, writeManifest, type Installed } from './manifest';
import { move, reserveSlot, trashedContent, trashSlot } from '../changes/trash';

export interface Swap {
  destination: string;
  /** Makes the new content at the path given. Without it, the destination is only moved to the trash. */
  create?: (place: string) => void;
  /** Its manifest entry afterwards. */
  installed?: Installed;
}

const journalSchema = z.object({
  version: z.literal(1),
  pid: z.number(),
  action: z.enum(Object.keys(ACTIONS) as Action[]),
  detail: z.optional(z.string()),
  /** All new content is whole beside its destination, so the only way left is forward. */
  ready: z.boolean(),
  steps: z.array(
    z.object({
      destination: z.string(),
      /** Beside the destination, so that the swap is two renames on one disk. */
      work: z.string(),
      replaces: z.boolean(),
      trash: z.optional(z.string()),
      installed: z.optional(installedSchema),
    }),
  ),
});

type Journal = z.infer<typeof journalSchema>;
type Step = Journal['steps'][number];

const incoming = ({ work }: Step): string => `${work}.new`;
const outgoing = ({ work }: Step): string => `${work}.old`;
const saveJournal = (host: Host, journal: Journal): void =>
  writeAtomically(journalFile(host), recordText(journal));

/** Each step looks at the disk first, so doing it twice is the same as doing it once. */
function swapIn(host: Host, step: Step): void {
  const isDone = step.replaces
    ? !isPresent(incoming(step))
    : isPresent(outgoing(step)) || !step.trash || isPresent(trashedContent(host, step.trash));
  if (isDone) return;
  // Something that appeared here since a crash is the user's, and is kept like anything else.
  if (isPresent(step.destination) && isPresent(outgoing(step)))
    move(step.destination, trashedContent(host, reserveSlot(host, step.destination, 'remove')));
  if (isPresent(step.destination)) fs.renameSync(step.destination, outgoing(step));
  if (step.replaces) fs.renameSync(incoming(step), step.destination);
}

function swapBack(step: Step): void {
  if (step.replaces && !isPresent(incoming(step))) fs.renameSync(step.destination, incoming(step));
  if (isPresent(outgoing(step))) fs.renameSync(outgoing(step), step.destination);
}

function cleanUp(host: Host, { steps }: Journal): void {
  for (const step of steps) {
    fs.rmSync(incoming(step), { recursive: true, force: true });
    if (step.trash && !isPresent(trashedContent(host, step.trash)))
      fs.rmSync(trashSlot(host, step.trash), { recursive: true, force: true });
  }
  for (const staging of new Set(steps.map(({ work }) => path.dirname(work)))) {
    if (isPresent(staging) && fs.readdirSync(staging).length === 0) fs.rmdirSync(staging);
  }
  fs.rmSync(journalFile(host), { force: true });
}

function swapAll(host: Host, { steps }: Journal): void {
  const manifest = readManifest(host);
  const before = JSON.stringify(manifest);
  for (const step of steps) {
    swapIn(host, step);
    if (step.installed) manifest.skills[manifestKey(host, step.destination)] = step.installed;
    else delete manifest.skills[manifestKey(host, step.destination)];
  }
  if (JSON.stringify(manifest) !== before) writeManifest(host, manifest);
}

function finish(host: Host, journal: Journal): string[] {
  const { action, detail, steps } = journal;
  for (const step of steps.filter((each) => isPresent(outgoing(each)))) {
    const kept = trashedContent(host, (step.trash ??= reserveSlot(host, step.destination, action)));
    if (isPresent(kept)) fs.rmSync(outgoing(step), { recursive: true });
    else move(outgoing(step), kept);
  }
  const trash = steps.flatMap((step) => step.trash ?? []);
  recordChange(host, {
    action,
    detail,
    subjects: steps.map(({ destination }) => abbreviate(destination, host.userHome)),
    trash,
  });
  cleanUp(host, journal);
  return trash;
}

function completeInterrupted(host: Host): void {
  const journal = readRecord(journalFile(host), journalSchema);
  if (!journal) return;
  if (!journal.ready) return cleanUp(host, journal);
  swapAll(host, journal);
  finish(host, journal);
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Finishes or discards a change whose process died. */
export async function recover(host: Host): Promise<void> {
  const journal = readRecord(journalFile(host), journalSchema);
  if (journal && !isRunning(journal.pid)) await withLibraryLock(host, () => undefined);
}

export const withLibraryLock = <T>(host: Host, work: () => T | Promise<T>): Promise<T> =>
  withLock(host.home, 'library', () => {
    completeInterrupted(host);
    return work();
  });

/**
 * Replaces, adds or removes folders together with their manifest entries: all of them or none, even if the
 * process is killed. `plan` runs under the lock. What is replaced goes to the trash, whose ids are returned.
 */
export function transact(
  host: Host,
  change: { action: Action; detail?: string },
  plan: () => Swap[],
): Promise<string[]> {
  return withLibraryLock(host, async () => {
    const { skills } = readManifest(host);
    const swaps = plan();
    if (swaps.length === 0) return [];
    const steps = swaps.map(({ destination, create, installed }): Step => ({
      destination,
      work: path.join(path.dirname(destination), STAGING_FOLDER, randomUUID()),
      replaces: create !== undefined,
      installed,
    }));
    const journal: Journal = { version: 1, pid: process.pid, ...change, ready: false, steps };
    try {
      saveJournal(host, journal);
      for (const [index, step] of steps.entries()) {
        fs.mkdirSync(path.dirname(step.work), { recursive: true });
        swaps[index]?.create?.(incoming(step));
        if (isPresent(step.destination))
          step.trash = reserveSlot(
            host,
            step.destination,
            change.action,
            skills[manifestKey(host, step.destination)],
          );
        // The lock is kept alive by a timer.
        await breathe();
      }
      saveJournal(host, { ...journal, ready: true });
      journal.ready = true;
      swapAll(host, journal);
    } catch (error) {
      if (journal.ready) for (const step of steps.toReversed()) swapBack(step);
      // The journal goes first: with the new content gone, it would read as a swap that was done.
      fs.rmSync(journalFile(host), { force: true });
      cleanUp(host, journal);
      throw error;
    }
    return finish(host, journal);
  });
}
