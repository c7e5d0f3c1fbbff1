import fs from 'node:fs';
import path from 'node:path';
import { isWithin, lineage } from '../system/paths';
import { errorCode } from '../system/read';
import type { Observer } from './disk';

const DEBOUNCE_MS = 30;
/** Past this many changes at once, checking everything is quicker than tracing each. */
export const BULK_CHANGE = 100;
const RESCAN_MS = 3000;

export type WatchFunction = (
  folder: string,
  options: { recursive: boolean },
  listener: fs.WatchListener<string>,
) => fs.FSWatcher;

/**
 * Watches exactly what the scanner reads. A general watcher would walk the tree a second time and enter
 * what the scanner leaves out, at several times the scan's cost in time and memory.
 */
export class Watcher implements Observer {
  private readonly folders = new Map<string, fs.FSWatcher>();
  private readonly parents = new Map<string, { watcher: fs.FSWatcher; names: Set<string> }>();
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private rescans?: NodeJS.Timeout;

  /** `onChange` gets no paths when anything may have changed. */
  constructor(
    private readonly onChange: (paths?: string[]) => void,
    /** macOS and Windows watch a whole tree for the price of one folder. */
    private readonly recursive: boolean,
    private readonly watch: WatchFunction = fs.watch,
  ) {}

  /** The system ran out of watches, and rescans stand in for them. */
  get degraded(): boolean {
    return this.rescans !== undefined;
  }

  folder(real: string): void {
    if (
      this.folders.has(real) ||
      (this.recursive && lineage(real).some((folder) => this.folders.has(folder)))
    )
      return;
    const watcher = this.open(real, this.recursive, () => true);
    if (watcher) this.folders.set(real, watcher);
  }

  /** Watches each folder on the way to `file` for the next name on that way. */
  path(file: string): void {
    const [folder, name] = [path.dirname(file), path.basename(file)];
    if (folder === file) return;
    if (!this.parents.has(folder)) {
      this.path(folder);
      const names = new Set<string>();
      const watcher = this.open(folder, false, (changed) => names.has(changed));
      if (watcher) this.parents.set(folder, { watcher, names });
    }
    this.parents.get(folder)?.names.add(name);
  }

  close(): void {
    clearTimeout(this.timer);
    clearInterval(this.rescans);
    this.drop(() => true);
  }

  private open(
    folder: string,
    recursive: boolean,
    matters: (name: string) => boolean,
  ): fs.FSWatcher | undefined {
    if (this.degraded) return undefined;
    const failed = (error: unknown): void => {
      if (!['ENOSPC', 'EMFILE', 'ENFILE'].includes(errorCode(error)) || this.degraded) return;
      // The watches that were granted are given back, so that other programs have some.
      this.drop(() => true);
      this.rescans = setInterval(() => this.onChange(), RESCAN_MS);
    };
    try {
      const watcher = this.watch(folder, { recursive }, (_, name) => {
        if (name === null || matters(name)) this.note(path.join(folder, name ?? ''));
      });
      return watcher.on('error', (error) => {
        failed(error);
        this.note(folder);
      });
    } catch (error) {
      failed(error);
      return undefined;
    }
  }

  private note(file: string): void {
    this.changed.add(file);
    this.timer ??= setTimeout(() => {
      const paths = this.changed.size > BULK_CHANGE ? undefined : [...this.changed];
      this.changed.clear();
      this.timer = undefined;
      // A folder may have been replaced, and its watch would follow the old one. The next scan renews it.
      this.drop((folder) => paths?.some((changed) => isWithin(changed, folder)) ?? true);
      this.onChange(paths);
    }, DEBOUNCE_MS);
  }

  private drop(isStale: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.folders)
      if (isStale(folder) && this.folders.delete(folder)) watcher.close();
    for (const [folder, { watcher }] of this.parents)
      if (isStale(folder) && this.parents.delete(folder)) watcher.close();
  }
}
