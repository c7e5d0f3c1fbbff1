import { skillsMatching } from '../catalog/find';
import type { Found } from '../catalog/found';
import type { Catalog, Skill } from '../catalog/types';
import { planOf, type Plan } from '../changes/plan';
import { aboutAll } from '../contract/messages/titles';
import type { Surface } from '../contract/skills';
import type { AgentId, TargetId } from '../contract/sources';
import { ConfigDraft } from '../settings/draft';
import type { Settings } from '../settings/model';
import { groupBy, unique } from '../system/values';
import { listEdit, preferEdit, switchEdits } from '../targets/skillcase/switches';
import { statusesOf } from '../targets/status';
import type { Core } from './core';
import type { CheckedPlan } from './perform';
import { SwitchDraft, type Chosen } from './switch-draft';

/** Switching skills on and off, in Skillcase or in an agent. */

export interface SwitchRequest {
  on: boolean;
  /** The user gave these as names, and so means whichever copies have them. */
  names?: string[];
  /** Off in Skillcase on this surface alone. */
  surface?: Surface;
}

const byCatalog = (chosen: Chosen[]): [Catalog, Skill[]][] =>
  [...groupBy(chosen, ({ catalog }) => catalog)].map(([catalog, group]) => [
    catalog,
    unique(group.map(({ skill }) => skill)),
  ]);

/** A name means the copies that this agent sees, which need not include Skillcase's winner. */
export const copiesSeenBy = (core: Core, catalog: Catalog, agent: AgentId, ref: string): Skill[] =>
  skillsMatching(catalog, ref).filter(
    (skill) => statusesOf(core, catalog).in(agent).of(skill).state !== 'unseen',
  );

/**
 * Another copy can take over the name of one that goes off. If the user gave the name, or chose that copy too,
 * it goes off as well. Otherwise the plan says that it takes over.
 */
function switchOffHere(
  draft: SwitchDraft,
  catalog: Catalog,
  skills: Skill[],
  { names = [], surface }: SwitchRequest,
): Found[] {
  const ids = new Set(skills.map(({ id }) => id));
  const givenNames = new Set(names);
  const isMeant = ({ id, name }: Found): boolean => ids.has(id) || givenNames.has(name);
  const hasRivals = skills.some(({ name }) => (catalog.discovery.refs.names().get(name)?.length ?? 0) > 1);

  const done: Found[] = [];
  let batch: Found[] = skills.filter(({ shadowedBy }) => !ids.has(shadowedBy ?? ''));
  while (batch.length > 0) {
    const wish = { include: batch, exclude: [] };
    const onSurface =
      surface &&
      ((settings: Settings) => [
        listEdit(catalog, settings, ['skills', 'disabled_by_surface', surface], wish),
      ]);
    draft.inSkillcase(catalog, [], batch, onSurface);
    done.push(...batch);
    const active = hasRivals ? draft.activeIn(catalog, 'skillcase') : [];
    batch = active.filter((skill) => isMeant(skill) && !draft.isWished('skillcase', skill));
  }
  return done;
}

/** One change for several targets, each with its own choice of copies. */
export function planSwitches(
  core: Core,
  choices: Map<TargetId, Chosen[]>,
  request: SwitchRequest,
): CheckedPlan {
  const { on, surface } = request;
  const draft = new SwitchDraft(core);
  const switchIn = (target: TargetId, catalog: Catalog, skills: Skill[]): Found[] => {
    if (target !== 'skillcase') draft.inAgent(catalog, target, on ? skills : [], on ? [] : skills);
    else if (on) draft.inSkillcase(catalog, skills, []);
    else return switchOffHere(draft, catalog, skills, request);
    return skills.filter((skill) => draft.isWished(target, skill));
  };
  const switched = [...choices].flatMap(([target, chosen]) =>
    byCatalog(chosen).flatMap(([catalog, skills]) => switchIn(target, catalog, skills)),
  );
  return draft.plan({
    action: on ? 'enable' : 'disable',
    ...aboutAll(unique(switched)),
    detail: on ? undefined : surface,
  });
}

export const planSwitch = (
  core: Core,
  chosen: Chosen[],
  request: SwitchRequest & { target: TargetId },
): CheckedPlan => planSwitches(core, new Map([[request.target, chosen]]), request);

/** "Use this copy": it wins its name, and is switched on. */
export function planPrefer(core: Core, { catalog, skill }: Chosen): CheckedPlan {
  const draft = new SwitchDraft(core);
  draft.inSkillcase(catalog, [skill], [], (settings) => [
    preferEdit(catalog, settings, [skill]),
    ...switchEdits(catalog, settings, [skill], []),
  ]);
  return draft.plan({ action: 'prefer', ...aboutAll([skill]) });
}

export function planPin({ host }: Core, chosen: Chosen[], pinned: boolean): Plan {
  const config = ConfigDraft.read(host);
  for (const [catalog, skills] of byCatalog(chosen)) {
    const wish = { include: pinned ? skills : [], exclude: pinned ? [] : skills };
    config.edit([listEdit(catalog, config.settings, ['skills', 'pinned'], wish)]);
  }
  return planOf({ action: pinned ? 'pin' : 'unpin', ...aboutAll(unique(chosen.map(({ skill }) => skill))) }, [
    config.step(),
  ]);
}
