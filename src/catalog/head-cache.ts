import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { hasDiagnostic, type SkillHead } from '../skill/head';
import { readSkill, type SkillFile } from '../skill/parse';
import type { Host } from '../system/host';
import { escapeCharacter } from '../contract/visible';

type Entry = [file: string, stamp: string, head: SkillHead];

/**
 * A second write within one tick of the file system's clock leaves the same stamp, so a file counts as
 * settled only once its tick is over. Whole seconds point to a coarse clock, such as FAT's.
 */
const isSettled = (stats: fs.Stats, now: number): boolean =>
  now - Math.max(stats.ctimeMs, stats.mtimeMs) >
  (stats.mtimeMs % 1000 === 0 && stats.ctimeMs % 1000 === 0 ? 2500 : 50);

/** Parsed heads, in memory and in `cache/`. An entry counts only while the file's stat is unchanged. */
export class HeadCache {
  private readonly file: string;
  private readonly entries = new Map<string, Entry>();
  private readonly used = new Set<string>();
  private dirty = false;

  constructor(private readonly host: Host) {
    this.file = path.join(host.home, 'cache', 'index');
    try {
      const bytes = fs.readFileSync(this.file);
      const split = bytes.indexOf('\n');
      const payload = bytes.subarray(split + 1);
      if (bytes.toString('latin1', 0, split) !== `${BUILD_ID} ${crc32(payload)}`) return;
      for (const entry of JSON.parse(payload.toString('latin1')) as Entry[])
        this.entries.set(entry[0], entry);
    } catch {
      // A missing or unreadable cache only makes this scan slower.
    }
  }

  get(file: SkillFile, stats: fs.Stats): SkillHead {
    // The change time moves with every write, even one that restores the size and modification time.
    const stamp = `${file.kind} ${stats.size} ${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const known = this.entries.get(file.path);
    this.used.add(file.path);
    if (known?.[1] === stamp) return known[2];

    const now = this.host.now().getTime();
    // The copy lets go of the file's whole text, which the parsed strings are slices of.
    const head = JSON.parse(JSON.stringify(readSkill(file, stats).head)) as SkillHead;
    if (isSettled(stats, now) && !hasDiagnostic(head, 'unreadable')) {
      this.entries.set(file.path, [file.path, stamp, head]);
      this.dirty = true;
    }
    return head;
  }

  save(): void {
    if (!this.dirty) return;
    this.dirty = false;
    const kept = [...this.entries.values()].filter(([file]) => this.used.has(file) || fs.existsSync(file));
    // As pure ASCII it loads several times faster than as UTF-8.
    const payload = Buffer.from(JSON.stringify(kept).replace(/[\u0080-\uffff]/g, escapeCharacter), 'latin1');
    try {
      fs.mkdirSync(path.dirname(this.file), { recursive: true });
      // No lock or rename is needed: a torn write fails its checksum.
      fs.writeFileSync(this.file, Buffer.concat([Buffer.from(`${BUILD_ID} ${crc32(payload)}\n`), payload]));
    } catch {
      // An unwritable cache only makes the next scan slower.
    }
  }
}
