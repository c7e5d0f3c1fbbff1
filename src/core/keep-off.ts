import type { Step } from '../changes/plan';
import { statusesOf } from '../targets/status';
import type { Core } from './core';
import { installedTargets } from './effects';
import { SwitchDraft, type Chosen } from './switch-draft';

/** Some switches go by name. These steps keep a skill off wherever its new name would bring it on. */
export function stepsToKeepOff(core: Core, { catalog, skill }: Chosen, name: string): Step[] {
  // The switch for a name that is in use belongs to the skill that has it.
  if (catalog.discovery.refs.names().has(name)) return [];
  const draft = new SwitchDraft(core);
  const wereOff = installedTargets(core, catalog).filter((target) => {
    const { state } = target === 'skillcase' ? skill : statusesOf(core, catalog).in(target).of(skill);
    return state === 'off';
  });
  draft.rename(catalog, skill, name);
  for (const target of wereOff) {
    if (!draft.activeIn(catalog, target).some(({ id }) => id === skill.id)) continue;
    if (target === 'skillcase') draft.inSkillcase(catalog, [], [skill]);
    else draft.inAgent(catalog, target, [], [skill]);
  }
  return draft.steps();
}
