import fs from 'node:fs';
import path from 'node:path';
import { Failure, type Problem } from '../contract/notes';
import { RESOURCE_FOLDERS, SKILL_FILE } from '../contract/layout';
import type { SkillFile } from '../skill/parse';
import { NEVER_ENTERED, VIRTUAL_ENVIRONMENTS } from '../skill/resources';
import { isWithin } from '../system/paths';
import type { Disk } from './disk';
import type { Location, ScannedRoot } from './types';

export const DEPTH_LIMIT = 6;
const ENTRY_LIMIT = 500_000;

/** A skill's file, seen at one location. */
export interface Sighting extends SkillFile {
  real: string;
  linkedFile: boolean;
  location: Location;
}

/** What the walks of one scan share. */
export interface Scan {
  disk: Disk;
  problems: Problem[];
  /** Real paths that a link in a workspace that was not added may lead into. */
  knownRoots: string[];
  entries: number;
}

interface Place {
  path: string;
  real: string;
  depth: number;
}

export const isNearlySkillFile = (name: string): boolean =>
  name !== SKILL_FILE && /^skill(?:\.md|\.markdown|\.txt|\.md\.txt|\.md\.md)$/i.test(name);

/** Why a folder is not entered, given whether its parent is a skill. */
export function isSkipped(name: string, real: string, parentIsSkill: boolean): boolean {
  if (NEVER_ENTERED.has(name) || (parentIsSkill && RESOURCE_FOLDERS.includes(name))) return true;
  return VIRTUAL_ENVIRONMENTS.has(name) && !fs.existsSync(path.join(real, SKILL_FILE));
}

function mayFollow(scan: Scan, { boundary, trusted }: ScannedRoot, real: string, isFolder: boolean): boolean {
  if (boundary === undefined) return true;
  if (isFolder) return trusted || [boundary, ...scan.knownRoots].some((folder) => isWithin(folder, real));
  return path.basename(real) === SKILL_FILE || (real.endsWith('.md') && isWithin(boundary, real));
}

function danglingLink({ disk, problems }: Scan, link: string): void {
  try {
    const target = fs.readlinkSync(link);
    disk.observe(path.resolve(path.dirname(link), target));
    problems.push({ code: 'dangling-link', target, path: link });
  } catch {
    // It is not a link, or is gone: a missing root is normal.
  }
}

/** Finds the skills in one root: shallower first, then in path order. */
export function walkRoot(scan: Scan, root: ScannedRoot): Sighting[] {
  const { disk, problems } = scan;
  if (root.real === undefined) {
    danglingLink(scan, root.path);
    return [];
  }
  if (!mayFollow(scan, root, root.real, true)) {
    problems.push({ code: 'link-refused', target: root.real, path: root.path });
    return [];
  }
  const sightings: Sighting[] = [];
  const entered = new Set<string>();
  const queue: Place[] = [{ path: root.path, real: root.real, depth: 0 }];

  /** The real path and type of an entry, or undefined for a link that is not followed. */
  const target = (
    place: Place,
    entry: fs.Dirent,
    matters: boolean,
  ): { real: string; isFolder: boolean } | undefined => {
    const inPlace = place.real + path.sep + entry.name;
    if (!entry.isSymbolicLink()) return { real: inPlace, isFolder: entry.isDirectory() };
    const followed = disk.follow(inPlace);
    const link = place.path + path.sep + entry.name;
    if (!followed) {
      if (matters) danglingLink(scan, link);
      return undefined;
    }
    const isFolder = followed.stats.isDirectory();
    if (isFolder && isWithin(followed.real, place.real)) return undefined;
    if (mayFollow(scan, root, followed.real, isFolder)) return { real: followed.real, isFolder };
    if (matters && (isFolder || entry.name.endsWith('.md')))
      problems.push({ code: 'link-refused', target: followed.real, path: link });
    return undefined;
  };

  for (const place of queue) {
    const { entries, error } = disk.list(place.real);
    if (error) problems.push({ code: 'folder-unreadable', detail: error, path: place.path });
    scan.entries += entries.length;
    if (scan.entries > ENTRY_LIMIT)
      throw new Failure({ code: 'scan-limit', limit: '500,000 entries', path: root.path });

    const isRoot = place.depth === 0;
    const skillEntry = root.holds === 'skills' ? entries.find(({ name }) => name === SKILL_FILE) : undefined;
    const isSkill = skillEntry !== undefined && (!isRoot || root.mayBeSkill === true);
    if (isSkill && target(place, skillEntry, true)) {
      sightings.push({
        kind: 'folder',
        path: place.real + path.sep + SKILL_FILE,
        real: place.real,
        linkedFile: skillEntry.isSymbolicLink(),
        location: { path: place.path, root, depth: place.depth },
      });
    } else if (skillEntry && !isSkill)
      problems.push({ code: 'skill-in-root', path: path.join(place.path, SKILL_FILE) });

    // A second way into a folder is another location of its skill, and nothing more.
    if (entered.has(place.real)) continue;
    entered.add(place.real);
    if (!isSkill && entries.some(({ name }) => name === 'pyvenv.cfg')) continue;

    for (const entry of entries) {
      const { name } = entry;
      if (entry === skillEntry || (isRoot && name === root.except) || (isSkill && entry.isFile())) continue;
      const found = target(place, entry, !isSkill);
      if (!found) continue;
      const reached = place.path + path.sep + name;
      if (found.isFolder) {
        if (root.holds === 'skills' && place.depth < DEPTH_LIMIT && !isSkipped(name, found.real, isSkill)) {
          queue.push({ path: reached, real: found.real, depth: place.depth + 1 });
        }
      } else if (root.holds === 'skills' && !skillEntry && isNearlySkillFile(name)) {
        problems.push({ code: 'wrong-file-name', path: reached });
      } else if (isRoot && !isSkill && name.endsWith('.md') && !name.startsWith('._')) {
        sightings.push({
          kind: root.holds === 'skills' ? 'flat' : 'command',
          path: found.real,
          real: found.real,
          linkedFile: entry.isSymbolicLink(),
          location: { path: reached, root, depth: 0 },
        });
      }
    }
  }
  return sightings;
}
