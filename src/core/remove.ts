import fs from 'node:fs';
import path from 'node:path';
import { withAgentsLock } from '../targets/apply';
import { readLedger } from '../targets/ledger';
import { addLinks, isOwnLink, removeLinks, type Link } from '../targets/links';
import type { Core } from './core';
import type { Catalog, Skill } from '../catalog/types';
import type { Removal } from '../contract/library';
import { Failure } from '../contract/notes';
import type { Host } from '../system/host';
import { abbreviate, isWithin, lineage, realOrSame } from '../system/paths';
import { isFolder, isLink, isPresent } from '../system/read';
import { append } from '../system/values';
import { recordChange } from '../changes/log';
import { installedSchema } from '../library/manifest';
import { liesInRoot } from '../library/places';
import { transact, withLibraryLock } from '../library/transaction';
import { copyExactly, readTrashEntry, replaceFile, trashedContent, trashSlot } from '../changes/trash';

export const isRemovable = ({ root }: Skill): boolean =>
  root.source !== 'builtin' && root.source !== 'plugin';

/** A skill that is only linked into the roots is its author's own folder, so only the links go. */
function pathsToRemove(skill: Skill): string[] {
  if (!isRemovable(skill)) throw new Failure({ code: 'not-removable', name: skill.name });
  if (liesInRoot(skill)) return [skill.real];
  const places = skill.locations.map((location) => location.path);
  if (!places.every(isLink)) throw new Failure({ code: 'in-linked-folder', id: skill.id });
  return [...new Set(places.map((link) => path.join(realOrSame(path.dirname(link)), path.basename(link))))];
}

export function planRemoval({ userHome }: Host, catalog: Catalog, skills: Skill[]): Removal[] {
  const inside = new Map<string, string[]>();
  for (const { real, name } of catalog.skills)
    for (const folder of lineage(path.dirname(real))) append(inside, folder, name);
  return skills.map((skill) => {
    const paths = pathsToRemove(skill);
    const onlyLinks = paths[0] !== skill.real;
    return {
      id: skill.id,
      name: skill.name,
      paths: paths.map((file) => abbreviate(file, userHome)),
      onlyLinks,
      contains: (!onlyLinks && inside.get(skill.real)) || [],
    };
  });
}

/** The links that Skillcase made into these folders. The ledger keeps them, so that a restore can too. */
function linksInto(host: Host, folders: string[]): (Link & { exists: boolean })[] {
  const ledger = readLedger(host);
  return Object.entries(ledger.links)
    .filter(([, target]) => folders.some((folder) => isWithin(folder, target)))
    .map(([link, target]) => ({ path: link, target, exists: isOwnLink(ledger, link) }));
}

/** Moves skills to the trash, and returns the trash ids. */
export async function removeSkills(core: Core, skills: Skill[]): Promise<string[]> {
  const { host } = core;
  const all = new Set(skills.flatMap(pathsToRemove));
  const outermost = [...all].filter((file) => !lineage(path.dirname(file)).some((folder) => all.has(folder)));
  const links = linksInto(host, outermost).filter(({ exists }) => exists);
  const trash = await transact(host, { action: 'remove' }, () =>
    outermost.filter(isPresent).map((destination) => ({ destination })),
  );
  await withAgentsLock(host, () => removeLinks(host, links));
  core.diskChanged();
  return trash;
}

/** Puts something back where it was, and returns that path. What is there now goes to the trash in its turn. */
export async function restore(core: Core, id: string): Promise<string> {
  const { host } = core;
  const entry = readTrashEntry(host, id);
  if (!entry) throw new Failure({ code: 'not-in-trash', id });
  const [content, destination] = [trashedContent(host, id), entry.path];
  if (fs.lstatSync(content).isFile() && fs.existsSync(destination) && !isFolder(destination)) {
    // Written through, since a settings file may be a link into dotfiles.
    await withLibraryLock(host, () => {
      const trash = replaceFile(host, destination, fs.readFileSync(content), 'restore');
      recordChange(host, { action: 'restore', subjects: [abbreviate(destination, host.userHome)], trash });
    });
  } else {
    const installed = installedSchema.safeParse(entry.installed).data;
    await transact(host, { action: 'restore' }, () => [
      { destination, installed, create: (place) => copyExactly(content, place) },
    ]);
    await withAgentsLock(host, () =>
      addLinks(
        host,
        linksInto(host, [destination]).filter((link) => !isPresent(link.path)),
      ),
    );
  }
  fs.rmSync(trashSlot(host, id), { recursive: true, force: true });
  core.diskChanged();
  return destination;
}
