import fs from 'node:fs';
import path from 'node:path';
import { SKILL_FILE_LIMIT, type SkillHead } from '../skill/head';
import { readSkill, type SkillFile } from '../skill/parse';
import { compareText, isWithin } from '../system/paths';
import { errorCode } from '../system/read';
import type { HeadCache } from './head-cache';

export interface Listing {
  /** In name order. */
  entries: fs.Dirent[];
  error?: string;
}

export interface Reading {
  head: SkillHead;
  bytes: number;
}

/** Is told of each place before it is read, so that no change can fall between reading and watching. */
export interface Observer {
  folder: (real: string) => void;
  path: (file: string) => void;
}

/** The scanner's view of the file system. It remembers what it read until told that it changed. */
export class Disk {
  private readonly listings = new Map<string, Listing>();
  private readonly readings = new Map<string, Reading & { kind: string }>();
  observer?: Observer;

  constructor(private readonly cache?: HeadCache) {}

  /** Asks to hear of changes to a file or folder that need not exist. */
  observe(file: string): void {
    this.observer?.path(file);
  }

  /** Where a path really leads, or undefined if nowhere. */
  follow(file: string): { real: string; stats: fs.Stats } | undefined {
    this.observe(file);
    if (!fs.existsSync(file)) return undefined;
    try {
      const real = fs.realpathSync.native(file);
      this.observe(real);
      return { real, stats: fs.statSync(real) };
    } catch {
      return undefined;
    }
  }

  list(real: string): Listing {
    let listing = this.listings.get(real);
    if (listing) return listing;
    this.observer?.folder(real);
    try {
      listing = {
        entries: fs.readdirSync(real, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name)),
      };
    } catch (error) {
      listing = { entries: [], error: errorCode(error) };
    }
    this.listings.set(real, listing);
    return listing;
  }

  /** `linked` files change without their folder hearing of it, so they are checked every time. */
  read(file: SkillFile, linked: boolean): Reading {
    const known = this.readings.get(file.path);
    if (known?.kind === file.kind && !linked) return known;
    let stats: fs.Stats;
    try {
      stats = fs.statSync(file.path);
    } catch {
      return { head: readSkill(file).head, bytes: 0 };
    }
    const head = this.cache?.get(file, stats) ?? readSkill(file, stats).head;
    const reading = { head, bytes: stats.size > SKILL_FILE_LIMIT ? 0 : stats.size, kind: file.kind };
    this.readings.set(file.path, reading);
    return reading;
  }

  /** Forgets what is at or below each path, and their folders' listings. Without paths, everything. */
  forget(changed?: string[]): void {
    for (const memory of [this.listings, this.readings]) {
      if (!changed) memory.clear();
      else
        for (const key of memory.keys()) if (changed.some((file) => isWithin(file, key))) memory.delete(key);
    }
    for (const file of changed ?? []) this.listings.delete(path.dirname(file));
  }
}
