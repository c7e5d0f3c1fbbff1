import fs from 'node:fs';
import path from 'node:path';
import type { Catalog, Skill } from '../catalog/types';
import { placeStep, planOf, type Plan } from '../changes/plan';
import { NEVER_ENTERED, SKILL_FILE } from '../contract/layout';
import { aboutAll } from '../contract/messages/titles';
import { Failure } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { normalise, savedLike } from '../contract/text';
import { managedPlace, requireGoodName, requireOwned, templateFor } from '../library/editing';
import { manifestStep } from '../library/manifest';
import { placeFor } from '../library/places';
import { SKILL_FILE_LIMIT } from '../skill/head';
import { parseSkill } from '../skill/parse';
import { abbreviate } from '../system/paths';
import { isPresent, readBytes, readTextIfPresent } from '../system/read';
import type { Core } from './core';
import { stepsToKeepOff } from './keep-off';
import type { Chosen } from './switch-draft';

/** Making and editing the user's own skills. The new skill's id is the plan's one subject. */

function planNewFolder({ host }: Core, name: string, folder: string, fill: (place: string) => void): Plan {
  const id = abbreviate(folder, host.userHome);
  if (isPresent(folder)) throw new Failure({ code: 'name-taken', id });
  return planOf({ action: 'create', ...aboutAll([{ id, name }]) }, [
    placeStep(folder, { puts: { kind: 'folder', fill }, skill: folder, name }),
    // An entry left by a skill that was deleted by hand is not this one's origin.
    manifestStep(host, new Map([[folder, undefined]])),
  ]);
}

export interface NewSkill {
  name: string;
  intoWorkspace: boolean;
  /** Without them, it starts from the template. */
  files?: { path: string; after: string }[];
}

export function planCreate(core: Core, catalog: Catalog, { name, intoWorkspace, files }: NewSkill): Plan {
  requireGoodName(name);
  return planNewFolder(core, name, placeFor(core.host, catalog, name, intoWorkspace), (folder) => {
    for (const { path: file, after } of files ?? [{ path: SKILL_FILE, after: templateFor(name) }]) {
      const place = managedPlace(folder, file);
      fs.mkdirSync(path.dirname(place), { recursive: true });
      fs.writeFileSync(place, after);
    }
  });
}

/** "Copy to my skills". The copy comes earlier than a built-in or another tool's skill, and so takes its place. */
export function planCopy(core: Core, catalog: Catalog, skill: Skill): Plan {
  const { name } = skill.head;
  return planNewFolder(core, name, placeFor(core.host, catalog, name, false), (folder) => {
    const filter = (file: string): boolean => file !== skill.path && !NEVER_ENTERED.has(path.basename(file));
    if (skill.kind === 'folder') fs.cpSync(skill.real, folder, { recursive: true, filter });
    fs.mkdirSync(folder, { recursive: true });
    const mode = (fs.statSync(skill.path).mode & 0o644) | 0o200;
    fs.writeFileSync(path.join(folder, SKILL_FILE), readBytes(skill.path, SKILL_FILE_LIMIT), { mode });
  });
}

/** Writes files of an owned skill. Each must still hold its `before`. */
export function planEdit(core: Core, chosen: Chosen, changes: TextChange[]): Plan {
  const { skill } = chosen;
  requireOwned(skill);
  const steps = changes.map(({ path: file, before, after }) => {
    const place = managedPlace(skill.real, file);
    // Before the text is read, so that the step fails if the file is saved in between.
    const step = placeStep(place, { skill: skill.real, name: `${skill.name}/${file}` });
    const saved = readTextIfPresent(place);
    if (normalise(saved ?? '') !== normalise(before))
      throw new Failure({ code: 'changed-on-disk', path: file });
    const bytes = savedLike(saved ?? '', normalise(after));
    return bytes === saved ? undefined : { ...step, puts: { kind: 'file' as const, bytes } };
  });
  const main = changes.find((change) => change.path === SKILL_FILE);
  const name = main ? parseSkill(main.after, skill).head.name : skill.name;
  return planOf(
    { action: 'edit', ...aboutAll([skill]), detail: changes.map((change) => change.path).join(', ') },
    [...steps, ...(name === skill.name ? [] : stepsToKeepOff(core, chosen, name))],
  );
}
