import fs from 'node:fs';
import type { LoggedChange } from '../contract/changes';
import { Failure, noteOf, sayInEach } from '../contract/notes';
import type { Host } from '../system/host';
import type { Lock } from '../system/lock';
import { abbreviate } from '../system/paths';
import { errorCode, isPresent } from '../system/read';
import {
  finish,
  isJournalOpen,
  journalFor,
  openJournal,
  removeWorkFolders,
  saveRecord,
  sitesOf,
  withFileLocks,
  workFolders,
  type Journal,
  type Site,
} from './journal';
import { logChange } from './log';
import { preparePlace, swapIn } from './place-step';
import { replacementCopy } from './places';
import type { Plan, Step } from './plan';
import { recordOfSettings, type PlaceRecord, type StepRecord } from './record';
import { discard, takeStepsBack } from './rollback';
import { writeSettings } from './settings-step';
import { fillSlot, reserveSlot } from './trash';

/**
 * Carries out a plan whose maker holds the home's lock:
 * journal → prepare beside each place → record → swap → trash → one line in the log → clear up.
 * Until that line is written, any failure or crash takes every step back.
 */
class Commit {
  private readonly journal: Journal;
  private readonly sites: Site[];
  private readonly time: string;
  /** Empty until the steps may begin. */
  private records: StepRecord[] = [];

  constructor(
    private readonly host: Host,
    private readonly plan: Plan,
    private readonly lock: Lock,
  ) {
    this.time = host.now().toISOString();
    this.journal = journalFor(host, plan);
    this.sites = sitesOf(this.journal);
  }

  async run(): Promise<LoggedChange> {
    const { host, journal } = this;
    let logged: LoggedChange | undefined;
    try {
      openJournal(host, journal);
      for (const folder of workFolders(journal)) makeFolder(folder);
      await withFileLocks(journal, async () => {
        try {
          logged = await this.write();
        } catch (error) {
          await this.takeBack();
          throw error;
        }
      });
    } catch (error) {
      if (!logged) throw this.failure(error);
    }
    try {
      finish(host, journal);
    } catch {
      // The change is made. Its journal stays, and the next one clears up.
    }
    return logged!;
  }

  private async write(): Promise<LoggedChange> {
    const { host, plan, sites } = this;
    const records = plan.steps.map((step, index) => this.prepare(step, sites[index]!));
    this.saveRecord(records);

    let differsFromPlan = false;
    for (const [index, step] of plan.steps.entries()) {
      const site = sites[index]!;
      this.confirmLock();
      if (step.kind === 'place') {
        swapIn(host, step, records[index] as PlaceRecord, site);
        continue;
      }
      const made = await writeSettings(host, step, site);
      if (site.trash) fs.writeFileSync(replacementCopy(host, site.trash), made.after ?? '', { mode: 0o600 });
      if (made === step) continue;
      records[index] = recordOfSettings(made, site.trash);
      differsFromPlan = true;
    }
    if (differsFromPlan) this.saveRecord(records);

    for (const { trash, outgoing, path: place } of sites) {
      this.confirmLock();
      if (trash && isPresent(outgoing)) fillSlot(host, trash, outgoing, place);
    }
    return this.log();
  }

  private prepare(step: Step, site: Site): StepRecord {
    const { host, plan, journal } = this;
    this.confirmLock();
    const name = step.kind === 'place' ? step.name : abbreviate(step.path, host.userHome);
    if (site.trash)
      reserveSlot(host, site.trash, {
        time: this.time,
        path: step.path,
        action: plan.change.action,
        name,
        change: journal.id,
      });
    return step.kind === 'place' ? preparePlace(host, step, site) : recordOfSettings(step, site.trash);
  }

  private saveRecord(steps: StepRecord[]): void {
    saveRecord(this.host, this.journal.id, { version: 1, steps, madeFolders: this.journal.madeFolders });
    this.records = steps;
  }

  private log(): LoggedChange {
    const { host, plan, journal, records } = this;
    const slotsOf = (steps: StepRecord[]): string[] => steps.flatMap(({ trash }) => trash ?? []);
    const backups = slotsOf(records.filter(({ kind }) => kind === 'settings'));
    const change: LoggedChange = {
      version: 1,
      id: journal.id,
      time: this.time,
      via: host.via,
      ...plan.change,
      trash: slotsOf(records),
      backups: backups.length > 0 ? backups : undefined,
      undoes: plan.undoes,
    };
    this.confirmLock();
    logChange(host, change);
    this.confirmLock();
    return change;
  }

  private confirmLock(): void {
    if (!this.lock.isHeld()) throw new Failure({ code: 'lock-lost' });
  }

  /** Whoever took the lock over has done this already. */
  private async takeBack(): Promise<void> {
    if (!this.lock.isHeld()) return;
    const formats = this.plan.steps.flatMap((step) => (step.kind === 'settings' ? [step.format] : []));
    try {
      await takeStepsBack(
        this.host,
        this.journal,
        this.records,
        Object.fromEntries(formats.map((format) => [format.name, format])),
      );
      this.records = [];
    } catch {
      // The records stay, which is how `failure` knows.
    }
  }

  private failure(error: unknown): Failure {
    const { host, journal } = this;
    const isHeld = this.lock.isHeld();
    const cause = sayInEach(noteOf(error));
    if (isHeld && this.records.length > 0) return new Failure({ code: 'half-changed', cause });
    try {
      if (isHeld) discard(host, journal);
      else if (!isJournalOpen(host, journal.id)) removeWorkFolders(journal);
    } catch {
      // No step stands. The journal stays, and the next change clears up.
    }
    return new Failure(isHeld ? { code: 'not-changed', cause } : { code: 'lock-lost' });
  }
}

/** Another home's change may take the empty staging folder away just as this one enters it. */
function makeFolder(folder: string): void {
  try {
    fs.mkdirSync(folder, { recursive: true });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    fs.mkdirSync(folder, { recursive: true });
  }
}

export const commit = (host: Host, plan: Plan, lock: Lock): Promise<LoggedChange> =>
  new Commit(host, plan, lock).run();
