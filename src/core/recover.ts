import { firstJournalFile } from '../changes/places';
import { recoverChanges } from '../changes/rollback';
import { noteOf, say, type Problem } from '../contract/notes';
import type { Host } from '../system/host';
import { finishFirstJournal } from './first-release/journal';
import { FORMATS } from './formats';

/** Clears up after every change that was cut short. The caller holds the home's lock. */
export async function recoverAll(host: Host): Promise<Problem[]> {
  const problems = await recoverChanges(host, FORMATS);
  try {
    finishFirstJournal(host);
  } catch (error) {
    problems.push({ code: 'change-unfinished', detail: say(noteOf(error)), path: firstJournalFile(host) });
  }
  return problems;
}
