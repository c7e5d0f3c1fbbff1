import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { ACTIONS, type Action, type TrashItem } from '../contract/activity';
import type { Host } from '../system/host';
import { compareText } from '../system/paths';
import { errorCode, isFolder, isPresent } from '../system/read';
import { readRecord, recordText } from '../system/records';
import { writeAtomically } from '../system/write';

const trashRecord = z.object({
  version: z.literal(1),
  time: z.string(),
  path: z.string(),
  action: z.enum(Object.keys(ACTIONS) as Action[]),
  /** The manifest entry of an installed skill, which a restore puts back. */
  installed: z.optional(z.unknown()),
});

export type TrashEntry = TrashItem & { installed?: unknown };

const trashFolder = (host: Host): string => path.join(host.home, 'trash');
export const trashSlot = (host: Host, id: string): string => path.join(trashFolder(host), id);
export const trashedContent = (host: Host, id: string): string => path.join(trashSlot(host, id), 'content');

export function copyExactly(from: string, to: string): void {
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}

/** A rename. Across disks, the copy is whole and in place before the original goes. */
export function move(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    fs.rmSync(`${to}.partial`, { recursive: true, force: true });
    copyExactly(from, `${to}.partial`);
    fs.renameSync(`${to}.partial`, to);
    fs.rmSync(from, { recursive: true });
  }
}

/** Makes a labelled, empty slot. It counts as trash once its content arrives. */
export function reserveSlot(host: Host, original: string, action: Action, installed?: unknown): string {
  const time = host.now().toISOString();
  const id = `${time.replace(/\D/g, '').replace(/^(\d{8})(\d{6}).*/, '$1-$2')}-${randomBytes(4).toString('hex')}`;
  // Backups of other agents' settings may hold secrets.
  fs.mkdirSync(trashFolder(host), { recursive: true, mode: 0o700 });
  const record: z.infer<typeof trashRecord> = { version: 1, time, path: original, action, installed };
  writeAtomically(path.join(trashSlot(host, id), 'entry.json'), recordText(record));
  return id;
}

export function moveToTrash(host: Host, original: string, action: Action): string {
  const id = reserveSlot(host, original, action);
  move(original, trashedContent(host, id));
  return id;
}

/** Replaces a file and keeps what it held. Returns the trash id, in a list that is empty for a new file. */
export function replaceFile(
  host: Host,
  file: string,
  content: string | Uint8Array,
  action: Action,
): string[] {
  const kept = fs.existsSync(file) ? [reserveSlot(host, file, action)] : [];
  for (const id of kept) fs.copyFileSync(file, trashedContent(host, id));
  try {
    writeAtomically(file, content);
  } catch (error) {
    for (const id of kept) fs.rmSync(trashSlot(host, id), { recursive: true });
    throw error;
  }
  return kept;
}

export function readTrashEntry(host: Host, id: string): TrashEntry | undefined {
  if (!/^[\w-]+$/.test(id) || !isPresent(trashedContent(host, id))) return undefined;
  const record = readRecord(path.join(trashSlot(host, id), 'entry.json'), trashRecord);
  return (
    record && { id, time: record.time, path: record.path, action: record.action, installed: record.installed }
  );
}

/** Newest first. */
export function listTrash(host: Host): TrashItem[] {
  const ids = isFolder(trashFolder(host)) ? fs.readdirSync(trashFolder(host)) : [];
  return ids
    .flatMap((id) => readTrashEntry(host, id) ?? [])
    .map(({ id, time, path: original, action }) => ({ id, time, path: original, action }))
    .sort((a, b) => compareText(b.time, a.time));
}
