import { disablingLists, entriesIn, onByDefaultThrough } from '../../catalog/enablement';
import type { Found } from '../../catalog/found';
import type { Catalog } from '../../catalog/types';
import type { Settings } from '../../settings/model';
import type { ConfigEdit } from '../../settings/patch';

const idsOf = (skills: Found[]): string[] => skills.map(({ id }) => id);

interface Wish {
  /** Skills that the list must name, and skills that it must not. */
  include: Found[];
  exclude: Found[];
}

/** The least edit that makes a list name some skills and not others, and leaves the rest as they were. */
export function listEdit(
  catalog: Catalog,
  settings: Settings,
  list: string[],
  { include, exclude }: Wish,
): ConfigEdit {
  const { refs, found } = catalog.discovery;
  const naming = refs.entriesNaming(entriesIn(settings, list), {
    untrustedByName: list[1]?.startsWith('disabled') ?? false,
  });
  const entriesFor = ({ id }: Found): string[] => naming.get(refs.positionOf(id) ?? -1) ?? [];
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
export function switchEdits(catalog: Catalog, settings: Settings, on: Found[], off: Found[]): ConfigEdit[] {
  const isDefaultOn = (skill: Found): boolean => onByDefaultThrough(skill, settings) !== undefined;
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

/** The edit that makes these copies win their names. */
export function preferEdit(catalog: Catalog, settings: Settings, skills: Found[]): ConfigEdit {
  const [names, ids] = [new Set(skills.map(({ name }) => name)), new Set(idsOf(skills))];
  const rivals = catalog.skills.filter(({ id, name }) => names.has(name) && !ids.has(id));
  return listEdit(catalog, settings, ['skills', 'prefer'], { include: skills, exclude: rivals });
}
