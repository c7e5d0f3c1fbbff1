import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import type { Core } from '../core/core';
import type { Catalog, Skill } from '../catalog/types';
import { isManagedPath, SKILL_FILE } from '../contract/layout';
import { Failure } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { normalise, savedLike } from '../contract/text';
import { SKILL_FILE_LIMIT } from '../skill/head';
import { NEVER_ENTERED } from '../skill/resources';
import { checkName } from '../skill/standard';
import { abbreviate, realOrSame } from '../system/paths';
import { isPresent, readBytes, readTextIfPresent } from '../system/read';
import { recordChange } from '../changes/log';
import { isOwned, placeFor } from './places';
import { transact, withLibraryLock } from './transaction';
import { replaceFile } from '../changes/trash';

/** The part of the core that a write needs. The chat brings its own, so that the log names it. */
export type Writer = Pick<Core, 'host' | 'diskChanged'>;

const templateFor = (name: string): string => `---
name: ${stringify(name).trim()}
description: Says what this skill does. Use when the user asks for it in words such as these.
---

# ${name}

Replace the description above first: it is all that a model sees until it loads the skill.

## Steps

1. Give the steps that a capable newcomer would not guess.
2. Name the traps, and the reason for each rule.
3. Say how to check the result.

## Example

Show one real request and a good answer. Put what is needed only sometimes in a references folder, and link to it.
`;

/** Where a managed edit of `file` lands. No link on the way is followed. */
export function managedPlace(folder: string, file: string): string {
  const place = path.join(folder, file);
  if (
    !isManagedPath(file) ||
    realOrSame(place) !== place ||
    (isPresent(place) && !fs.lstatSync(place).isFile())
  ) {
    throw new Failure({ code: 'path-not-editable', file });
  }
  return place;
}

export function requireOwned(skill: Skill): void {
  if (!isOwned(skill)) throw new Failure({ code: 'not-editable', name: skill.name });
}

export function requireGoodName(name: string): void {
  const [fault] = checkName(name, undefined);
  if (fault) throw new Failure(fault);
}

async function addSkill(core: Writer, destination: string, create: (place: string) => void): Promise<string> {
  const id = abbreviate(destination, core.host.userHome);
  await transact(core.host, { action: 'create' }, () => {
    if (isPresent(destination)) throw new Failure({ code: 'name-taken', id });
    return [{ destination, create }];
  });
  core.diskChanged();
  return id;
}

/** Makes a skill from its files, and returns its id. */
export function createSkill(
  core: Writer,
  catalog: Catalog,
  name: string,
  intoWorkspace: boolean,
  files = [{ path: SKILL_FILE, after: templateFor(name) }],
): Promise<string> {
  requireGoodName(name);
  return addSkill(core, placeFor(core.host, catalog, name, intoWorkspace), (folder) => {
    for (const { path: file, after } of files) {
      const place = managedPlace(folder, file);
      fs.mkdirSync(path.dirname(place), { recursive: true });
      fs.writeFileSync(place, after);
    }
  });
}

/** "Copy to my skills". The copy comes earlier than a built-in or another tool's skill, and so takes its place. */
export function copyToMySkills(core: Writer, catalog: Catalog, skill: Skill): Promise<string> {
  return addSkill(core, placeFor(core.host, catalog, skill.head.name, false), (folder) => {
    const filter = (file: string): boolean => file !== skill.path && !NEVER_ENTERED.has(path.basename(file));
    if (skill.kind === 'folder') fs.cpSync(skill.real, folder, { recursive: true, filter });
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, SKILL_FILE), readBytes(skill.path, SKILL_FILE_LIMIT), {
      mode: (fs.statSync(skill.path).mode & 0o644) | 0o200,
    });
  });
}

/** Writes files of an owned skill. Each must still hold its `before`, and what it held goes to the trash. */
export async function editSkill(core: Writer, skill: Skill, changes: TextChange[]): Promise<void> {
  const { host } = core;
  requireOwned(skill);
  const places = await withLibraryLock(host, () => {
    const writes = changes.map(({ path: file, before, after }) => {
      const place = managedPlace(skill.real, file);
      const saved = readTextIfPresent(place) ?? '';
      if (normalise(saved) !== normalise(before)) throw new Failure({ code: 'changed-on-disk', path: file });
      return { place, text: savedLike(saved, normalise(after)) };
    });
    const trash = writes.flatMap(({ place, text }) => replaceFile(host, place, text, 'edit'));
    recordChange(host, {
      action: 'edit',
      subjects: [skill.id],
      detail: changes.map((change) => change.path).join(', '),
      trash,
    });
    return writes.map(({ place }) => place);
  });
  core.diskChanged([skill.real, ...places]);
}
