import fs from 'node:fs';
import path from 'node:path';
import { Failure, noteOf, say, type Problem } from '../contract/notes';
import type { Host } from '../system/host';
import { isFolder, isPresent } from '../system/read';
import { erase, removeIfEmpty, rename } from '../system/write';
import type { Formats, SettingsFormat } from './formats';
import {
  closeJournal,
  finish,
  readJournal,
  removeEmptyFolders,
  removeWorkFolders,
  sitesOf,
  withFileLocks,
  type Journal,
  type Site,
} from './journal';
import { History } from './log';
import { swapBack } from './place-step';
import { journalFolder, recordFile, trashedContent, trashSlot } from './places';
import { readChangeRecord, type SettingsRecord, type StepRecord } from './record';
import { takeSettingsBack } from './settings-step';
import { isInTrash } from './trash';

/** The one way back from a change that did not reach the log, whether a write failed or its process died. */

export function formatNamed(formats: Formats, { format, path }: SettingsRecord): SettingsFormat {
  if (!Object.hasOwn(formats, format)) throw new Failure({ code: 'newer-format', path });
  return formats[format]!;
}

/** Across disks the old content is still beside its place, and the trash has only a copy. */
function takeOutOfTrash(host: Host, { trash, outgoing }: Site): void {
  if (!trash || !isInTrash(host, trash)) return;
  if (isPresent(outgoing)) erase(trashSlot(host, trash));
  else rename(trashedContent(host, trash), outgoing);
}

/** Puts every place back as it was, last first. The caller holds the locks on the files. */
export async function takeStepsBack(
  host: Host,
  journal: Journal,
  steps: StepRecord[],
  formats: Formats,
): Promise<void> {
  for (const [index, site] of [...sitesOf(journal).entries()].reverse()) {
    const step = steps[index];
    // Somebody has deleted the folder since, and there is nowhere to put anything back.
    if (!step || !isPresent(path.dirname(site.incoming))) continue;
    takeOutOfTrash(host, site);
    if (step.kind === 'place') swapBack(host, step, site);
    else await takeSettingsBack(step, site, formatNamed(formats, step));
  }
  fs.rmSync(recordFile(host, journal.id), { force: true });
}

/** Clears away what was prepared for a change of which no step stands. */
export function discard(host: Host, journal: Journal): void {
  for (const { trash, fromTrash, incoming } of sitesOf(journal)) {
    if (fromTrash && !isInTrash(host, fromTrash) && isPresent(incoming))
      rename(incoming, trashedContent(host, fromTrash));
    if (trash && !isInTrash(host, trash)) erase(trashSlot(host, trash));
  }
  removeWorkFolders(journal);
  removeEmptyFolders(journal.madeFolders);
  closeJournal(host, journal.id);
}

async function recoverOne(host: Host, id: string, history: History, formats: Formats): Promise<Problem[]> {
  const journal = readJournal(host, id);
  if (!journal) {
    closeJournal(host, id);
    return [];
  }
  const isLogged = history.find(id) !== undefined;
  // Taking the locks also clears away those of the dead process.
  await withFileLocks(journal, async () => {
    const record = isLogged ? undefined : readChangeRecord(host, id);
    if (record) await takeStepsBack(host, journal, record.steps, formats);
  });
  (isLogged ? finish : discard)(host, journal);
  return isLogged ? [] : [{ code: 'change-taken-back', title: journal.title, path: host.home }];
}

/** Clears up after processes that died. The caller holds the home's lock. One bad journal stops no other. */
export async function recoverChanges(host: Host, formats: Formats): Promise<Problem[]> {
  if (!isFolder(journalFolder(host))) return [];
  const history = new History(host);
  const problems: Problem[] = [];
  for (const id of fs.readdirSync(journalFolder(host))) {
    try {
      problems.push(...(await recoverOne(host, id, history, formats)));
    } catch (error) {
      problems.push({
        code: 'change-unfinished',
        detail: say(noteOf(error)),
        path: path.join(journalFolder(host), id),
      });
    }
  }
  removeIfEmpty(journalFolder(host));
  return problems;
}
