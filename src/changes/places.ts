import path from 'node:path';
import type { Host } from '../system/host';

/** Exists only while a change to the library is under way, or after one was cut short. */
export const journalFile = (host: Host): string => path.join(host.home, 'journal.json');
