import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { TrashItem } from '../contract/changes';
import { nameInPath } from '../contract/messages/titles';
import { Failure, type Note } from '../contract/notes';
import type { Host } from '../system/host';
import { abbreviate, compareText } from '../system/paths';
import { errorCode, isFolder, isPresent } from '../system/read';
import { readRecord, recordFault, recordText } from '../system/records';
import { copyExactly, erase, isReadOnly, rename, visitAll } from '../system/write';
import { trashedContent, trashFolder, trashSlot } from './places';

const entrySchema = z.object({
  version: z.literal(1),
  time: z.string(),
  path: z.string(),
  action: z.string(),
  name: z.optional(z.string()),
  /** The id of the change that put it here. */
  change: z.optional(z.string()),
  /** From version 0.1.0, which had no record of a change: the skill's manifest entry. */
  installed: z.optional(z.unknown()),
});

type StoredEntry = z.infer<typeof entrySchema>;

export type TrashEntry = TrashItem & Pick<StoredEntry, 'change' | 'installed'>;

const entryFile = (host: Host, id: string): string => path.join(trashSlot(host, id), 'entry.json');

export const newSlotId = (host: Host): string =>
  `${host
    .now()
    .toISOString()
    .replace(/\D/g, '')
    .replace(/^(\d{8})(\d{6}).*/, '$1-$2')}-${randomBytes(4).toString('hex')}`;

/** Makes a labelled, empty slot. It counts as trash once its content arrives. */
export function reserveSlot(host: Host, id: string, entry: Omit<StoredEntry, 'version'>): void {
  // Backups of other agents' settings may hold secrets.
  fs.mkdirSync(trashSlot(host, id), { recursive: true, mode: 0o700 });
  fs.writeFileSync(entryFile(host, id), recordText({ version: 1, ...entry }));
}

export const isInTrash = (host: Host, id: string): boolean =>
  /^[\w-]+$/.test(id) && isPresent(trashedContent(host, id));

function requireMovable({ userHome }: Host, from: string, shownAs: string): void {
  visitAll(from, (file, stats) => {
    const special = !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink();
    if (!special && !(stats.isDirectory() && isReadOnly(file))) return;
    throw new Failure({
      code: 'cannot-cross-disks',
      path: abbreviate(shownAs + file.slice(from.length), userHome),
      special,
    });
  });
}

/** A rename where that can be. Across disks it is a whole copy, and the original stays for the caller to delete. */
export function moveOrCopy(from: string, to: string, beforeCopy?: () => void): void {
  try {
    rename(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    beforeCopy?.();
    erase(`${to}.partial`);
    copyExactly(from, `${to}.partial`);
    rename(`${to}.partial`, to);
  }
}

/** `original` is where it lay before it was moved aside to `from`. */
export function fillSlot(host: Host, id: string, from: string, original: string): void {
  moveOrCopy(from, trashedContent(host, id), () => requireMovable(host, from, original));
}

export function readTrashEntry(host: Host, id: string): TrashEntry {
  if (!isInTrash(host, id)) throw new Failure({ code: 'not-in-trash', id });
  const entry = readRecord(entryFile(host, id), entrySchema);
  if (!entry) throw new Failure({ code: 'damaged-file', path: entryFile(host, id), detail: 'ENOENT' });
  const { version: _, ...rest } = entry;
  return { ...rest, id, name: entry.name ?? nameInPath(entry.path) };
}

/** Newest first. An entry that cannot be read is named, and left as it is. */
export function listTrash(host: Host): { entries: TrashEntry[]; faults: Note[] } {
  const ids = isFolder(trashFolder(host)) ? fs.readdirSync(trashFolder(host)) : [];
  const entries: TrashEntry[] = [];
  const faults: Note[] = [];
  for (const id of ids.filter((each) => isInTrash(host, each))) {
    try {
      entries.push(readTrashEntry(host, id));
    } catch (error) {
      faults.push(recordFault(entryFile(host, id), error));
    }
  }
  return {
    entries: entries.sort((a, b) => compareText(b.time, a.time) || compareText(a.path, b.path)),
    faults,
  };
}
