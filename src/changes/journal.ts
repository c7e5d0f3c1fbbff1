import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { STAGING_FOLDER } from '../contract/layout';
import { describeChange } from '../contract/messages/titles';
import type { Host } from '../system/host';
import { waitForLock, type Lock } from '../system/lock';
import { lineage } from '../system/paths';
import { isFolder, isPresent } from '../system/read';
import { readRecord } from '../system/records';
import { unique } from '../system/values';
import { erase, removeIfEmpty, rename } from '../system/write';
import { newChangeId } from './log';
import { journalFolder, recordFile, trashedContent, trashSlot } from './places';
import { placeOf, type Plan, type Step } from './plan';
import { recordAsText, type ChangeRecord } from './record';
import { isInTrash, newSlotId } from './trash';

/** Names every place that a change will touch, before it touches any, so that the next process can clear up. */

const journalSchema = z.object({
  version: z.literal(2),
  id: z.string(),
  title: z.object({ en: z.string(), zh: z.string() }),
  /** One for each step. */
  places: z.array(
    z.object({
      path: z.string(),
      /** A file that is rewritten, under a lock of its own. */
      isShared: z.boolean(),
      /** The slot for what is there now. */
      trash: z.optional(z.string()),
      /** The slot that the new content comes from. */
      fromTrash: z.optional(z.string()),
    }),
  ),
  madeFolders: z.array(z.string()),
  spentSlots: z.array(z.string()),
  spentFolders: z.array(z.string()),
});

export type Journal = z.infer<typeof journalSchema>;

/** One place of a change, and its working files. They lie beside it, so that each swap is a rename on one disk. */
export type Site = Journal['places'][number] & {
  /** The new content, until it is swapped in. */
  incoming: string;
  /** The old content, until it is in the trash. */
  outgoing: string;
  /** Marks that a rollback has taken the new content out again. */
  takenOut: string;
};

const stagingFor = (place: string): string => path.join(path.dirname(place), STAGING_FOLDER);

export const sitesOf = ({ id, places }: Journal): Site[] =>
  places.map((place, index) => {
    const work = path.join(stagingFor(place.path), id, String(index));
    return { ...place, incoming: `${work}.new`, outgoing: `${work}.old`, takenOut: `${work}.out` };
  });

export const workFolders = (journal: Journal): string[] =>
  unique(sitesOf(journal).map(({ incoming }) => path.dirname(incoming)));

const folderOf = (host: Host, id: string): string => path.join(journalFolder(host), id);
const fileOf = (host: Host, id: string): string => path.join(folderOf(host, id), 'places.json');

function placeFor(host: Host, step: Step): Journal['places'][number] {
  const slotIf = (isKept: boolean, wanted?: string): string | undefined => {
    if (!isKept) return undefined;
    return wanted !== undefined && !isPresent(trashSlot(host, wanted)) ? wanted : newSlotId(host);
  };
  if (step.kind === 'settings')
    return {
      path: placeOf(step),
      isShared: true,
      trash: slotIf(step.format.role === 'foreign' && step.before !== undefined),
    };
  return {
    path: step.path,
    isShared: step.puts?.kind === 'file',
    trash: slotIf(step.expects !== undefined && !step.discards, step.slot),
    fromTrash: step.puts?.kind === 'trash' ? step.puts.id : undefined,
  };
}

export function journalFor(host: Host, { change, steps, spentSlots = [], spentFolders = [] }: Plan): Journal {
  const places = steps.map((step) => placeFor(host, step));
  const parents = unique(places.map((place) => path.dirname(place.path)));
  return {
    version: 2,
    id: newChangeId(),
    title: { en: describeChange(change, 'en'), zh: describeChange(change, 'zh') },
    places,
    madeFolders: unique(parents.flatMap((parent) => lineage(parent))).filter((folder) => !isPresent(folder)),
    spentSlots: [...spentSlots, ...places.flatMap(({ fromTrash }) => fromTrash ?? [])],
    spentFolders,
  };
}

/** Written under another name first, so that neither file is ever seen half-made. */
function publish(host: Host, id: string, file: string, text: string): void {
  const draft = path.join(folderOf(host, id), 'draft');
  fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
  rename(draft, file);
}

export function openJournal(host: Host, journal: Journal): void {
  fs.mkdirSync(folderOf(host, journal.id), { recursive: true });
  publish(host, journal.id, fileOf(host, journal.id), JSON.stringify(journal));
}

/** From the moment that this file exists, the steps may have begun. */
export function saveRecord(host: Host, id: string, record: ChangeRecord): void {
  fs.mkdirSync(path.dirname(recordFile(host, id)), { recursive: true, mode: 0o700 });
  publish(host, id, recordFile(host, id), recordAsText(host, record));
}

export const isJournalOpen = (host: Host, id: string): boolean => isPresent(fileOf(host, id));

export const readJournal = (host: Host, id: string): Journal | undefined =>
  readRecord(fileOf(host, id), journalSchema, 2);

export function closeJournal(host: Host, id: string): void {
  erase(folderOf(host, id));
  removeIfEmpty(journalFolder(host));
}

export function removeWorkFolders(journal: Journal): void {
  for (const folder of workFolders(journal)) {
    erase(folder);
    removeIfEmpty(path.dirname(folder));
  }
}

export function removeEmptyFolders(folders: string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) removeIfEmpty(folder);
}

/** By file and not by home, since two homes write the same agents' settings. In one order, so that two never wait for each other. */
export async function withFileLocks<T>(journal: Journal, work: () => Promise<T>): Promise<T> {
  const files = unique(journal.places.filter(({ isShared }) => isShared).map((place) => place.path)).sort();
  const locks: Lock[] = [];
  try {
    for (const file of files.filter((each) => isFolder(stagingFor(each))))
      locks.push(await waitForLock(path.join(stagingFor(file), `${path.basename(file)}.lock`), file));
    return await work();
  } finally {
    for (const lock of locks) lock.release();
  }
}

/** Clears up after a change that is in the log. */
export function finish(host: Host, journal: Journal): void {
  removeWorkFolders(journal);
  for (const id of journal.spentSlots) {
    // The content leaves in one step, so that no remnant of it can ever be restored.
    if (isInTrash(host, id)) rename(trashedContent(host, id), `${trashedContent(host, id)}.spent`);
    erase(trashSlot(host, id));
  }
  for (const { trash } of journal.places) if (trash && !isInTrash(host, trash)) erase(trashSlot(host, trash));
  removeEmptyFolders(journal.spentFolders);
  closeJournal(host, journal.id);
}
