import path from 'node:path';
import type { Host } from '../system/host';

/** Where the records of changes lie in the home. */

export const logFile = (host: Host): string => path.join(host.home, 'audit.jsonl');

export const recordFile = (host: Host, id: string): string => path.join(host.home, 'changes', `${id}.json`);

/** Exists only while a change is under way, or after one was cut short. */
export const journalFolder = (host: Host): string => path.join(host.home, 'journal');

/** The same, as version 0.1.0 kept it. */
export const firstJournalFile = (host: Host): string => path.join(host.home, 'journal.json');

export const homeLock = (host: Host): string => path.join(host.home, 'changes.lock');

export const trashFolder = (host: Host): string => path.join(host.home, 'trash');

export const trashSlot = (host: Host, id: string): string => path.join(trashFolder(host), id);

export const trashedContent = (host: Host, id: string): string => path.join(trashSlot(host, id), 'content');

/** The text that replaced what is in a slot: the base of a merge, and the other side of a diff. */
export const replacementCopy = (host: Host, id: string): string => path.join(trashSlot(host, id), 'after');

/** The way back from the last set that version 0.1.0 applied. */
export const firstSetUndoFile = (host: Host): string => path.join(host.home, 'set-undo.json');
