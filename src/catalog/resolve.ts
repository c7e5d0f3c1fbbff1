import { isError, type Diagnostic, type Note } from '../contract/notes';
import type { Surface } from '../contract/skills';
import type { Settings } from '../settings/model';
import { unmetNeed, type SurfaceFeatures } from './availability';
import { decideEnablement } from './enablement';
import type { Found } from './found';
import { winnerAmong } from './precedence';
import type { Catalog, Discovery, Skill } from './types';

const NO_DIAGNOSTICS: Diagnostic[] = [];

export const isUsable = ({ state }: Skill): boolean => state !== 'invalid' && state !== 'unavailable';

function diagnosticsOf({ head }: Found, features: SurfaceFeatures): Diagnostic[] {
  const own = head.diagnostics ?? NO_DIAGNOSTICS;
  const names = head.requires?.env?.filter((name) => !features.env[name]);
  return names?.length ? [...own, { code: 'env-missing', names }] : own;
}

/** Gives every copy its one state. A pure function of what was found, the settings and what the surface offers. */
export function resolveSkills(
  discovery: Discovery,
  settings: Settings,
  surface: Surface,
  features: SurfaceFeatures,
): Skill[] {
  const { found, refs } = discovery;
  const enablement = decideEnablement(discovery, settings, surface);
  const pinned = refs.entriesNaming(settings.skills.pinned, { untrustedByName: false });
  const preferred = refs.entriesNaming(settings.skills.prefer, { untrustedByName: false });

  const skills = found.map((copy, position): Skill => {
    const { id, name, kind, path, real, linkedFile, locations, root, head } = copy;
    const fault = head.diagnostics?.find(isError);
    const need = head.requires && unmetNeed(head.requires, features);
    const own = enablement[position]!;
    // Spelt out, because spreading 10,000 objects takes several times as long.
    return {
      id,
      name,
      kind,
      path,
      real,
      linkedFile,
      locations,
      root,
      head,
      state: fault ? 'invalid' : need ? 'unavailable' : own.switch === 'on' ? 'active' : 'off',
      reason: fault ?? need ?? own.reason,
      shadowedBy: undefined,
      pinned: pinned.has(position),
      diagnostics: diagnosticsOf(copy, features),
    };
  });

  for (const positions of refs.namesakes()) {
    const copies = positions
      .map((position) => ({
        position,
        skill: skills[position]!,
        switch: enablement[position]!.switch,
        trusted: skills[position]!.root.trusted,
        preferred: preferred.has(position),
      }))
      .filter(({ skill }) => isUsable(skill));
    const winner = winnerAmong(copies);
    for (const copy of copies) {
      if (!winner || copy === winner) continue;
      const { id, head } = winner.skill;
      if (copy.position < winner.position && !winner.preferred) {
        if (copy.switch === 'off-by-default') copy.skill.reason = { code: 'would-override', other: id };
      } else {
        const reason: Note = {
          code: 'shadowed',
          winner: id,
          identical: head.digest === copy.skill.head.digest,
        };
        Object.assign(copy.skill, { state: 'shadowed', reason, shadowedBy: id });
      }
    }
  }
  return skills;
}

/** The catalog in which exactly the chosen skills are active, one for each name. */
export function withOnly(
  catalog: Catalog,
  chosen: Skill[],
  reasonIfOff: Note = { code: 'not-in-override' },
): Catalog {
  const byName = new Map(
    chosen
      .filter(isUsable)
      .toReversed()
      .map((skill) => [skill.name, skill.id]),
  );
  const skills = catalog.skills.map((skill): Skill => {
    if (byName.get(skill.name) === skill.id)
      return { ...skill, state: 'active', reason: { code: 'in-override' }, shadowedBy: undefined };
    return skill.state === 'active' || skill.state === 'off'
      ? { ...skill, state: 'off', reason: reasonIfOff }
      : skill;
  });
  return { ...catalog, skills };
}
