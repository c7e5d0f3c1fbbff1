import { featuresOf } from '../catalog/availability';
import { activeSkills } from '../catalog/find';
import type { Found } from '../catalog/found';
import { RefIndex } from '../catalog/refs';
import { resolveSkills } from '../catalog/resolve';
import type { Catalog } from '../catalog/types';
import { realPlace } from '../changes/plan';
import type { PlannedSwitch } from '../contract/changes';
import type { Note } from '../contract/notes';
import { targetName, type TargetId } from '../contract/sources';
import type { Settings } from '../settings/model';
import { lineage } from '../system/paths';
import { isLink } from '../system/read';
import { isSameValue } from '../system/values';
import type { Ledger } from '../targets/ledger';
import { isOwnLink, type Link } from '../targets/links';
import { SettingsFiles } from '../targets/settings-files';
import { environmentIn, evaluateIn, statusesOf } from '../targets/status';
import type { Core } from './core';

/** What a change would mean for each target, found by running that target's rules before and after. */

/** All that a target's rules read. */
export interface World {
  skills: Found[];
  files: SettingsFiles;
  settings: Settings;
}

export const worldOf = ({ host }: Core, catalog: Catalog): World => ({
  skills: catalog.discovery.found,
  files: new SettingsFiles(host),
  settings: catalog.settings,
});

export const installedTargets = (core: Core, catalog: Catalog): TargetId[] => [
  'skillcase',
  ...statusesOf(core, catalog).installed(),
];

/** The skills that a target gives its model. */
export function activeIn(
  core: Core,
  catalog: Catalog,
  target: TargetId,
  { skills, files, settings }: World,
): Found[] {
  if (target !== 'skillcase') {
    const statuses = evaluateIn(target, environmentIn(core, catalog, files), skills);
    return skills.filter((_, position) => statuses[position]?.state === 'on');
  }
  const { discovery, view } = catalog;
  if (skills === discovery.found && isSameValue(settings, catalog.settings)) return activeSkills(catalog);
  const refs = skills === discovery.found ? discovery.refs : new RefIndex(skills, core.host.userHome);
  return resolveSkills(
    { ...discovery, found: skills, refs },
    settings,
    view.surface,
    featuresOf(core.host, settings, view),
  ).filter(({ state }) => state === 'active');
}

export function switchesBetween(target: TargetId, before: Found[], after: Found[]): PlannedSwitch[] {
  const flipped = (skills: Found[], others: Found[], on: boolean): PlannedSwitch[] => {
    const ids = new Set(others.map(({ id }) => id));
    return skills.filter(({ id }) => !ids.has(id)).map(({ id, name }) => ({ id, name, target, on }));
  };
  return [...flipped(after, before, true), ...flipped(before, after, false)];
}

export const effectsOf = (
  core: Core,
  catalog: Catalog,
  targets: TargetId[],
  before: World,
  after: World,
): PlannedSwitch[] =>
  targets.flatMap((target) =>
    switchesBetween(target, activeIn(core, catalog, target, before), activeIn(core, catalog, target, after)),
  );

/** Names each copy that comes on unasked, as another of its name goes off. */
export function takeoversIn(switches: PlannedSwitch[]): Note[] {
  const leaving = new Set(switches.filter(({ on }) => !on).map(({ target, name }) => `${target} ${name}`));
  return switches
    .filter(({ on, alongside, target, name }) => on && alongside && leaving.has(`${target} ${name}`))
    .map(({ id, name, target }) => ({ code: 'copy-takes-over', id, name, where: targetName(target) }));
}

/** Every link that leads into these real folders from outside them, Skillcase's own or not, by its real place. */
export function linksInto(
  catalogs: Catalog[],
  ledger: Ledger,
  folders: string[],
): Map<string, Link & { isOwn: boolean }> {
  const going = new Set(folders);
  const isGoing = (place: string): boolean => lineage(place).some((folder) => going.has(folder));
  const links = new Map<string, Link & { isOwn: boolean }>();
  for (const { real, locations } of catalogs.flatMap(({ skills }) => skills)) {
    if (!isGoing(real)) continue;
    for (const { path } of locations)
      if (isLink(path)) links.set(realPlace(path), { path, target: real, isOwn: false });
  }
  for (const [path, target] of Object.entries(ledger.links))
    if (isGoing(target) && isOwnLink(ledger, path)) links.set(realPlace(path), { path, target, isOwn: true });
  return new Map([...links].filter(([place]) => !isGoing(place)));
}
