import fs from 'node:fs';
import path from 'node:path';
import { NEVER_ENTERED, VIRTUAL_ENVIRONMENTS } from '../contract/layout';
import { Failure } from '../contract/notes';
import type { FileContent, FileListing } from '../contract/skills';
import { compareText, isWithin } from '../system/paths';
import { isMissing, MIB, readBytes, readText } from '../system/read';
import type { SkillFile } from './parse';

export const RESOURCE_LIMIT = 8 * MIB;
const DEPTH_LIMIT = 16;

const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.svg', 'image/svg+xml'],
]);

/** The real path of `relative`, which must exist inside the real folder `folder`. */
export function resolveInside(folder: string, relative: string): string {
  const named = path.resolve(folder, relative);
  // Checked before the disk is asked, so that the answer tells nothing about files outside.
  if (!isWithin(folder, named)) throw new Failure({ code: 'resource-outside', file: relative });
  let real: string;
  try {
    real = fs.realpathSync.native(named);
  } catch (error) {
    throw isMissing(error) ? new Failure({ code: 'resource-missing', file: relative }) : error;
  }
  if (!isWithin(folder, real)) throw new Failure({ code: 'resource-outside', file: relative });
  return real;
}

/** One of a skill's files. A skill that is one file has no others. */
export function resolveResource(skill: SkillFile, relative: string): string {
  if (relative === path.basename(skill.path)) return skill.path;
  if (skill.kind !== 'folder') throw new Failure({ code: 'resource-missing', file: relative });
  return resolveInside(path.dirname(skill.path), relative);
}

export const readResource = (skill: SkillFile, relative: string): string =>
  readText(resolveResource(skill, relative), RESOURCE_LIMIT);

export function previewResource(skill: SkillFile, relative: string): FileContent {
  const type = IMAGE_TYPES.get(path.extname(relative).toLowerCase());
  if (!type) return { kind: 'text', text: readResource(skill, relative) };
  const bytes = readBytes(resolveResource(skill, relative), RESOURCE_LIMIT);
  return { kind: 'image', dataUrl: `data:${type};base64,${bytes.toString('base64')}` };
}

/** A folder's entries in name order, or undefined if it is unreadable or has more than `limit`. */
function entriesUpTo(folder: string, limit: number): fs.Dirent[] | undefined {
  let directory: fs.Dir | undefined;
  try {
    directory = fs.opendirSync(folder);
    const entries: fs.Dirent[] = [];
    for (let entry = directory.readSync(); entry; entry = directory.readSync()) {
      if (entries.push(entry) > limit) return undefined;
    }
    return entries.sort((a, b) => compareText(a.name, b.name));
  } catch {
    return undefined;
  } finally {
    directory?.closeSync();
  }
}

/** A skill's files in path order, its own file included. Links are named but never entered. */
export function listFiles(skill: SkillFile, limits = { entries: 5000, perFolder: 5000 }): FileListing {
  if (skill.kind !== 'folder') return { files: [path.basename(skill.path)], partial: false };
  const listing: FileListing = { files: [], partial: false };
  let remaining = limits.entries;
  const visit = (prefix: string, depth: number): void => {
    const folder = path.join(path.dirname(skill.path), prefix);
    const entries = depth < DEPTH_LIMIT ? entriesUpTo(folder, limits.perFolder) : undefined;
    if (!entries) listing.partial = true;
    for (const entry of entries ?? []) {
      if (remaining-- <= 0) {
        listing.partial = true;
        return;
      }
      if (NEVER_ENTERED.has(entry.name) || VIRTUAL_ENVIRONMENTS.has(entry.name)) continue;
      if (entry.isDirectory()) visit(`${prefix}${entry.name}/`, depth + 1);
      else if (entry.isFile() || entry.isSymbolicLink()) listing.files.push(prefix + entry.name);
    }
  };
  visit('', 0);
  return listing;
}
