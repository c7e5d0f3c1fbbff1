import fs from 'node:fs';
import { Failure, messageOf, type Problem } from '../contract/notes';
import { loadSettings } from '../settings/load';
import { DEFAULT_SETTINGS, settingsFile, type LoadedSettings, type Settings } from '../settings/model';
import type { Host } from '../system/host';
import { featuresOf } from '../catalog/availability';
import { builtInFolder, builtInsAreCurrent } from '../catalog/builtin-stamp';
import { discover } from '../catalog/discover';
import { Disk } from '../catalog/disk';
import { journalFile } from '../changes/places';
import { RefIndex } from '../catalog/refs';
import { resolveSkills, withOnly } from '../catalog/resolve';
import { StatCache } from '../system/stat-cache';
import type { Catalog, Discovery, View } from '../catalog/types';
import { Watcher, type WatchFunction } from '../catalog/watch';

interface KnownDiscovery {
  /** The settings that it depended on; undefined once the disk has changed. */
  basis: string | undefined;
  discovery: Discovery;
  refusal?: Problem;
}

/** Turns disk and settings into catalogs, and keeps them current. Every interface reads through one of these. */
export class Core {
  readonly disk: Disk;
  readonly cache: StatCache;
  private readonly discoveries = new Map<string | null, KnownDiscovery>();
  private readonly catalogs = new Map<string, Catalog>();
  private readonly listeners = new Set<() => void>();
  private readonly ownProblems: Problem[] = [];
  private loaded?: LoadedSettings;
  private lastGood?: Settings;
  private watcher?: Watcher;

  private constructor(readonly host: Host) {
    this.cache = new StatCache(host);
    this.disk = new Disk(this.cache);
  }

  static async open(host: Host): Promise<Core> {
    const core = new Core(host);
    if (!builtInsAreCurrent(host)) await core.restoreBuiltIns();
    try {
      if (fs.existsSync(journalFile(host))) await (await import('../library/transaction')).recover(host);
    } catch (error) {
      core.ownProblems.push({ code: 'change-unfinished', detail: messageOf(error), path: journalFile(host) });
    }
    return core;
  }

  /** Also undoes edits to the built-in skills, which a look at their stamp does not find. */
  async restoreBuiltIns(): Promise<void> {
    try {
      await (await import('./builtins')).restoreBuiltIns(this.host);
    } catch (error) {
      if (this.ownProblems.some(({ code }) => code === 'builtins-unwritable')) return;
      this.ownProblems.push({
        code: 'builtins-unwritable',
        detail: messageOf(error),
        path: builtInFolder(this.host),
      });
    }
  }

  /** The last good settings, or the defaults if there have been none. */
  get settings(): Settings {
    this.load();
    return this.lastGood ?? DEFAULT_SETTINGS;
  }

  get settingsProblems(): Problem[] {
    return this.load().problems;
  }

  /** Throws if config.yaml is broken and there are no earlier settings to go on with. */
  requireSettings(): Settings {
    const { problems } = this.load();
    if (!this.lastGood) throw new Failure(problems[0] ?? { code: 'settings-broken' });
    return this.lastGood;
  }

  catalog(view: View): Catalog {
    const key = `${view.surface} ${view.workspace}`;
    const catalog = this.catalogs.get(key) ?? this.build(view);
    this.catalogs.set(key, catalog);
    return catalog;
  }

  private build(view: View): Catalog {
    const { settings } = this;
    const { discovery, refusal } = this.discovery(settings, view.workspace);
    const problems = [
      ...this.load().problems,
      ...this.ownProblems,
      ...(refusal ? [refusal] : []),
      ...discovery.problems,
    ];
    if (this.watcher?.degraded) problems.push({ code: 'watch-degraded', path: this.host.home });
    const skills = resolveSkills(discovery, settings, view.surface, featuresOf(this.host, settings, view));
    const catalog = { view, settings, skills, discovery, problems };
    return this.lastGood ? catalog : withOnly(catalog, [], { code: 'settings-broken' });
  }

  settingsChanged(): void {
    this.loaded = undefined;
    this.catalogs.clear();
    for (const listener of this.listeners) listener();
  }

  /** Without paths, everything is checked again. */
  diskChanged(paths?: string[]): void {
    this.disk.forget(paths);
    for (const known of this.discoveries.values()) known.basis = undefined;
    this.settingsChanged();
  }

  subscribe(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** Follows the disk from now on. */
  watch(watchFunction?: WatchFunction): void {
    if (this.watcher) return;
    const onChange = (paths?: string[]): void => {
      const onlySettings = paths?.every((file) => file === settingsFile(this.host));
      if (onlySettings) this.settingsChanged();
      else this.diskChanged(paths);
    };
    this.watcher = new Watcher(onChange, this.host.platform !== 'linux', watchFunction);
    this.disk.observer = this.watcher;
    this.diskChanged();
  }

  saveCache(): void {
    this.disk.saveCache();
  }

  close({ saveCache = true } = {}): void {
    this.watcher?.close();
    this.listeners.clear();
    if (saveCache) this.saveCache();
  }

  private load(): LoadedSettings {
    if (!this.loaded) {
      this.disk.follow(settingsFile(this.host));
      this.loaded = loadSettings(this.host, this.cache);
      this.lastGood = this.loaded.settings ?? this.lastGood;
    }
    return this.loaded;
  }

  private discovery(settings: Settings, workspace: string | null): KnownDiscovery {
    const basis = JSON.stringify([settings.workspaces, settings.skills.external_roots]);
    const last = this.discoveries.get(workspace);
    if (last?.basis === basis) return last;
    let known: KnownDiscovery;
    try {
      known = { basis, discovery: discover(this.host, settings, workspace, this.disk) };
    } catch (error) {
      if (!(error instanceof Failure) || error.note.code !== 'scan-limit') throw error;
      const nothing = { found: [], roots: [], problems: [], refs: new RefIndex([], this.host.userHome) };
      known = { basis, discovery: last?.discovery ?? nothing, refusal: error.note };
    }
    this.discoveries.set(workspace, known);
    return known;
  }
}
