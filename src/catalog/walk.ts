import fs from 'node:fs';
import path from 'node:path';
import { NEVER_ENTERED, RESOURCE_FOLDERS, SKILL_FILE, VIRTUAL_ENVIRONMENTS } from '../contract/layout';
import { Failure, type Problem } from '../contract/notes';
import type { SkillFile } from '../skill/parse';
import { isWithin } from '../system/paths';
import type { Disk, FolderEntries } from './disk';
import type { Location, ResolvedRoot } from './found';

export const DEPTH_LIMIT = 6;
const ENTRY_LIMIT = 500_000;

/** A skill's file, seen at one location at first. */
export interface WalkedFile extends SkillFile {
  real: string;
  linkedFile: boolean;
  locations: [Location, ...Location[]];
}

/** What the walks of one scan share. */
export interface Walk {
  disk: Disk;
  problems: Problem[];
  /** Real paths that a link in a workspace that was not added may lead into. */
  knownRoots: string[];
  entries: number;
}

interface Place extends Location {
  real: string;
}

export const isNearlySkillFile = (name: string): boolean =>
  name !== SKILL_FILE && /^skill(?:\.md|\.markdown|\.txt|\.md\.txt|\.md\.md)$/i.test(name);

/** Why a folder is not entered, given whether its parent is a skill. */
export function isSkipped(name: string, real: string, parentIsSkill: boolean): boolean {
  if (NEVER_ENTERED.has(name) || (parentIsSkill && RESOURCE_FOLDERS.includes(name))) return true;
  return VIRTUAL_ENVIRONMENTS.has(name) && !fs.existsSync(path.join(real, SKILL_FILE));
}

function mayFollow(
  walk: Walk,
  { boundary, trusted }: ResolvedRoot,
  real: string,
  isFolder: boolean,
): boolean {
  if (boundary === undefined) return true;
  if (isFolder) return trusted || [boundary, ...walk.knownRoots].some((folder) => isWithin(folder, real));
  return path.basename(real) === SKILL_FILE || (real.endsWith('.md') && isWithin(boundary, real));
}

function danglingLink({ disk, problems }: Walk, link: string): void {
  // Most roots are missing, and asking is far cheaper than failing.
  try {
    if (!fs.lstatSync(link, { throwIfNoEntry: false })) return;
    const target = fs.readlinkSync(link);
    disk.observe(path.resolve(path.dirname(link), target));
    problems.push({ code: 'dangling-link', target, path: link });
  } catch {
    // It is not a link, or is gone: a missing root is normal.
  }
}

/** Where a link in `place` leads, or undefined if it is not followed. `matters` says whether to report that. */
function followLink(
  walk: Walk,
  root: ResolvedRoot,
  place: Place,
  name: string,
  matters: boolean,
): ReturnType<Disk['follow']> {
  const target = walk.disk.follow(place.real + path.sep + name);
  const link = place.path + path.sep + name;
  if (!target) {
    if (matters) danglingLink(walk, link);
    return undefined;
  }
  if (target.isFolder && isWithin(target.real, place.real)) return undefined;
  if (mayFollow(walk, root, target.real, target.isFolder)) return target;
  if (matters && (target.isFolder || name.endsWith('.md')))
    walk.problems.push({ code: 'link-refused', target: target.real, path: link });
  return undefined;
}

/** Finds the skills in one root: shallower first, then in path order. */
export function walkRoot(walk: Walk, root: ResolvedRoot): WalkedFile[] {
  const { disk, problems } = walk;
  if (root.real === undefined) {
    danglingLink(walk, root.path);
    return [];
  }
  if (!mayFollow(walk, root, root.real, true)) {
    problems.push({ code: 'link-refused', target: root.real, path: root.path });
    return [];
  }
  const holdsSkills = root.holds === 'skills';
  const walkedFiles: WalkedFile[] = [];
  const entered = new Set<FolderEntries>();
  const queue: Place[] = [{ path: root.path, real: root.real, depth: 0, root }];

  for (const place of queue) {
    const listing = disk.list(place.real);
    const { names, types, error } = listing;
    if (error) problems.push({ code: 'folder-unreadable', detail: error, path: place.path });
    walk.entries += names.length;
    if (walk.entries > ENTRY_LIMIT)
      throw new Failure({ code: 'scan-limit', limit: '500,000 entries', path: root.path });

    const isRoot = place.depth === 0;
    // Among commands that nest, a folder with a SKILL.md is a skill too.
    const own = holdsSkills || (root.nests && !isRoot) ? names.indexOf(SKILL_FILE) : -1;
    const isSkill = own !== -1 && (!isRoot || root.mayBeSkill === true);
    const linkedFile = types[own] === 'l';
    if (isSkill && (!linkedFile || followLink(walk, root, place, SKILL_FILE, true))) {
      walkedFiles.push({
        kind: 'folder',
        path: place.real + path.sep + SKILL_FILE,
        real: place.real,
        linkedFile,
        locations: [place],
      });
    } else if (own !== -1 && !isSkill)
      problems.push({ code: 'skill-in-root', path: path.join(place.path, SKILL_FILE) });

    // A second way into a folder is another location of its skill, and nothing more.
    if (entered.has(listing) || (!isSkill && names.includes('pyvenv.cfg'))) continue;
    entered.add(listing);
    if (isSkill && (root.isOneSkill || !holdsSkills)) continue;

    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      const type = types[index];
      if (root.onlyFile !== undefined && name !== root.onlyFile) continue;
      if (index === own || (isSkill && type === 'f') || (isRoot && name === root.except)) continue;
      const target =
        type === 'l'
          ? followLink(walk, root, place, name, !isSkill)
          : { real: place.real + path.sep + name, isFolder: type === 'd' };
      if (!target) continue;
      const { real } = target;
      const reached = type !== 'l' && place.path === place.real ? real : place.path + path.sep + name;
      if (target.isFolder) {
        if ((holdsSkills || root.nests) && place.depth < DEPTH_LIMIT && !isSkipped(name, real, isSkill))
          queue.push({ path: reached, real, depth: place.depth + 1, root });
      } else if (holdsSkills && own === -1 && isNearlySkillFile(name)) {
        problems.push({ code: 'wrong-file-name', path: reached });
      } else if ((isRoot || !holdsSkills) && !isSkill && name.endsWith('.md') && !name.startsWith('._')) {
        walkedFiles.push({
          kind: holdsSkills ? 'flat' : 'command',
          path: real,
          real,
          linkedFile: type === 'l',
          locations: [{ path: reached, root, depth: place.depth }],
        });
      }
    }
  }
  return walkedFiles;
}
