import { skillsMatching } from '../catalog/find';
import { isUsable } from '../catalog/resolve';
import type { Catalog, Skill, View } from '../catalog/types';
import { History } from '../changes/log';
import type { Plan } from '../changes/plan';
import { Failure, type Note } from '../contract/notes';
import { AGENT_IDS, type AgentId, type TargetId } from '../contract/sources';
import { asStrings, dig, isSameValue, unique } from '../system/values';
import { preferEdit } from '../targets/skillcase/switches';
import { statusesOf } from '../targets/status';
import { planConfig } from './configure';
import type { Core } from './core';
import { planUndoFirstSet } from './first-release/set-undo';
import type { CheckedPlan } from './perform';
import { copiesSeenBy } from './switch';
import { SwitchDraft } from './switch-draft';
import { planUndo } from './undo';

function entriesOf({ settings }: Catalog, name: string): string[] {
  const entries = dig(settings.skills.sets, name);
  if (entries === undefined) throw new Failure({ code: 'unknown-set', name });
  return asStrings(entries);
}

export function planSaveSet(core: Core, catalog: Catalog, name: string, skills: Skill[]): Plan {
  const ids = unique(skills.map(({ id }) => id));
  const earlier = dig(catalog.settings.skills.sets, name);
  const isSame = isSameValue(earlier, ids);
  const plan = planConfig(core, { action: 'set-save', subjects: [name] }, () => [
    { key: ['skills', 'sets', name], value: ids },
  ]);
  return earlier === undefined || isSame
    ? plan
    : { ...plan, notes: [{ code: 'set-replaced', name, total: asStrings(earlier).length }] };
}

export function planRemoveSet(core: Core, catalog: Catalog, name: string): Plan {
  entriesOf(catalog, name);
  return planConfig(core, { action: 'set-remove', subjects: [name] }, () => [
    { key: ['skills', 'sets', name] },
  ]);
}

/** As in the other lists, a bare name never reaches a skill of a workspace that was not added. */
export function membersOf(catalog: Catalog, name: string): { members: Skill[]; notes: Note[] } {
  const notes: Note[] = [];
  const members = entriesOf(catalog, name).flatMap((entry) => {
    const { byPlace } = catalog.discovery.refs.match(entry);
    const skill = skillsMatching(catalog, entry).find(
      (copy) => isUsable(copy) && (byPlace || copy.root.trusted),
    );
    if (!skill) notes.push({ code: 'set-member-unusable', entry });
    return skill ?? [];
  });
  return { members: [...new Set(members)], notes };
}

/** An agent that has its own copy of a member's name keeps that one. */
function membersIn(core: Core, catalog: Catalog, agent: AgentId, members: Skill[]): Skill[] {
  const statuses = statusesOf(core, catalog).in(agent);
  return unique(
    members.flatMap((member) => {
      if (statuses.of(member).state !== 'unseen') return member;
      const own = copiesSeenBy(core, catalog, agent, member.name).filter(({ root }) => root.trusted);
      return own.length > 0 ? own : member;
    }),
  );
}

/** What it takes for exactly the set's skills to be on in each target. */
export function planUseSet(core: Core, catalog: Catalog, name: string, targets: TargetId[]): CheckedPlan {
  const { members, notes } = membersOf(catalog, name);
  const draft = new SwitchDraft(core);
  draft.notes.push(...notes);

  for (const agent of AGENT_IDS.filter((id) => targets.includes(id))) {
    const wanted = membersIn(core, catalog, agent, members);
    const ids = new Set(wanted.map(({ id }) => id));
    draft.inAgent(
      catalog,
      agent,
      wanted,
      draft.activeIn(catalog, agent).filter(({ id }) => !ids.has(id)),
    );
  }
  if (targets.includes('skillcase')) {
    const names = new Set(members.map((member) => member.name));
    const shadowed = members.filter(({ state }) => state === 'shadowed');
    draft.inSkillcase(catalog, [], [], (settings) => [preferEdit(catalog, settings, shadowed)]);
    draft.inSkillcase(
      catalog,
      members,
      catalog.skills.filter((skill) => isUsable(skill) && !names.has(skill.name)),
    );
  }
  return draft.plan({ action: 'set-use', subjects: [name] });
}

/** Takes back the last set that was applied, whatever has been changed since. */
export function planUndoSet(core: Core, view: View): CheckedPlan {
  const history = new History(core.host);
  const last = history.changes.findLast(({ action }) => action === 'set-use');
  if (!last || history.stateOf(last) === 'final') return planUndoFirstSet(core, last);
  if (history.stateOf(last) === 'undone') throw new Failure({ code: 'no-set-to-undo' });
  return planUndo(core, view, last.id);
}
