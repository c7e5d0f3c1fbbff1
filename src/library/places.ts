import fs from 'node:fs';
import path from 'node:path';
import type { Catalog, Skill } from '../catalog/types';
import { folderNameFor } from '../skill/folder-name';
import type { Host } from '../system/host';
import { realOrSame } from '../system/paths';

export const isLink = (file: string): boolean =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** A folder in one of Skillcase's own roots, reached without being a link. Only these are edited. */
export const isOwned = ({ kind, root, linkedFile, locations }: Skill): boolean =>
  kind === 'folder' &&
  root.source === 'skillcase' &&
  !linkedFile &&
  locations.some((location) => location.root === root && !isLink(location.path));

/** Where a new skill of this name belongs. If the user has one of that name there already, its folder. */
export function placeFor(host: Host, catalog: Catalog, name: string, intoWorkspace: boolean): string {
  const { workspace } = catalog.view;
  const inWorkspace = intoWorkspace && workspace !== null && path.join(workspace, '.skillcase', 'skills');
  const root = inWorkspace || path.join(host.home, 'skills');
  const namesakes = (catalog.discovery.refs.names().get(name) ?? []).map(
    (position) => catalog.skills[position]!,
  );
  const own = namesakes.find((skill) => skill.root.path === root && isOwned(skill));
  return own?.real ?? path.join(realOrSame(inWorkspace || path.join(root, 'custom')), folderNameFor(name));
}
