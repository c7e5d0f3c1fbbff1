import type { Change } from '../../contract/activity';
import type { Surface } from '../../contract/skills';
import type { Settings } from '../../settings/model';
import type { SettingsEdit } from '../../settings/patch';
import { editSettings } from '../../settings/store';
import type { Core } from '../../core/core';
import { disablingLists, entriesIn, onByDefaultThrough } from '../../catalog/enablement';
import type { Catalog, Skill } from '../../catalog/types';

export type Undo = () => Promise<unknown>;

/** Changes config.yaml, tells the core, and returns the way back. */
export async function changeSettings(
  core: Core,
  change: Change,
  plan: (settings: Settings) => SettingsEdit[],
): Promise<Undo> {
  const inverse = await editSettings(core.host, change, plan);
  core.settingsChanged();
  return () =>
    changeSettings(core, { action: 'undo', subjects: change.subjects, detail: change.action }, () => inverse);
}

const idsOf = (skills: Skill[]): string[] => skills.map(({ id }) => id);

interface Wish {
  /** Skills that the list must name, and skills that it must not. */
  include: Skill[];
  exclude: Skill[];
}

/** The least edit that makes a list name some skills and not others, and leaves the rest as they were. */
function listEdit(
  catalog: Catalog,
  settings: Settings,
  list: string[],
  { include, exclude }: Wish,
): SettingsEdit {
  const { refs, found } = catalog.discovery;
  const naming = refs.entriesNaming(entriesIn(settings, list), {
    untrustedByName: list[1]?.startsWith('disabled') ?? false,
  });
  const entriesFor = ({ id }: Skill): string[] => naming.get(refs.positionOf(id) ?? -1) ?? [];
  const remove = new Set(exclude.flatMap(entriesFor));
  const isStillNamed = (entries: string[]): boolean => entries.some((entry) => !remove.has(entry));

  // An entry such as a folder name can cover skills of other names too. Those keep their place, by id.
  const excludedNames = new Set(exclude.map(({ name }) => name));
  const bystanders = [...naming].flatMap(([position, entries]) => {
    const { id, name } = found[position]!;
    return isStillNamed(entries) || excludedNames.has(name) ? [] : [id];
  });
  return {
    list,
    remove: [...remove],
    add: [...bystanders, ...idsOf(include.filter((skill) => !isStillNamed(entriesFor(skill))))],
  };
}

/** The least edits that turn some skills on and others off. */
export function switchEdits(catalog: Catalog, settings: Settings, on: Skill[], off: Skill[]): SettingsEdit[] {
  const isDefaultOn = (skill: Skill): boolean => onByDefaultThrough(skill, settings) !== undefined;
  return [
    listEdit(catalog, settings, ['skills', 'enabled'], {
      include: on.filter((skill) => !isDefaultOn(skill)),
      exclude: off,
    }),
    ...disablingLists(catalog.view.surface).map((list, index) =>
      listEdit(catalog, settings, list, { include: index === 0 ? off.filter(isDefaultOn) : [], exclude: on }),
    ),
  ];
}

export const setEnabled = (core: Core, catalog: Catalog, skills: Skill[], on: boolean): Promise<Undo> =>
  changeSettings(core, { action: on ? 'enable' : 'disable', subjects: idsOf(skills) }, (settings) =>
    switchEdits(catalog, settings, on ? skills : [], on ? [] : skills),
  );

export const disableOnSurface = (
  core: Core,
  catalog: Catalog,
  skills: Skill[],
  surface: Surface,
): Promise<Undo> =>
  changeSettings(core, { action: 'disable', subjects: idsOf(skills), detail: surface }, (settings) => [
    listEdit(catalog, settings, ['skills', 'disabled_by_surface', surface], { include: skills, exclude: [] }),
  ]);

export const setPinned = (core: Core, catalog: Catalog, skills: Skill[], pinned: boolean): Promise<Undo> =>
  changeSettings(core, { action: pinned ? 'pin' : 'unpin', subjects: idsOf(skills) }, (settings) => [
    listEdit(catalog, settings, ['skills', 'pinned'], {
      include: pinned ? skills : [],
      exclude: pinned ? [] : skills,
    }),
  ]);

/** The edit that makes these copies win their names. */
export function preferEdit(catalog: Catalog, settings: Settings, skills: Skill[]): SettingsEdit {
  const [names, ids] = [new Set(skills.map(({ name }) => name)), new Set(idsOf(skills))];
  const rivals = catalog.skills.filter(({ id, name }) => names.has(name) && !ids.has(id));
  return listEdit(catalog, settings, ['skills', 'prefer'], { include: skills, exclude: rivals });
}

/** "Use this copy": it wins its name, and is switched on. */
export const preferCopy = (core: Core, catalog: Catalog, skill: Skill): Promise<Undo> =>
  changeSettings(core, { action: 'prefer', subjects: [skill.id] }, (settings) => [
    preferEdit(catalog, settings, [skill]),
    ...switchEdits(catalog, settings, [skill], []),
  ]);
