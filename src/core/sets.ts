import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { Core } from './core';
import { skillsMatching } from '../catalog/find';
import { isUsable } from '../catalog/resolve';
import { changeSettings, preferEdit, switchEdits, type Undo } from '../targets/skillcase/switches';
import type { Catalog, Skill } from '../catalog/types';
import type { PlannedChange, SwitchPlan } from '../contract/agents';
import { Failure, type Note } from '../contract/notes';
import { AGENT_IDS, SET_TARGETS, type AgentId, type SetTarget } from '../contract/sources';
import { editSettings } from '../settings/store';
import { readRecord, recordText } from '../system/records';
import { asStrings, dig } from '../system/values';
import { writeAtomically } from '../system/write';
import { applyAgentSwitch, opposite } from '../targets/apply';
import { planAgentSwitch, type AgentRequest } from '../targets/plan';
import { surveyOf } from '../targets/status';

function entriesOf({ settings }: Catalog, name: string): string[] {
  const entries = dig(settings.skills.sets, name);
  if (entries === undefined) throw new Failure({ code: 'unknown-set', name });
  return asStrings(entries);
}

export const saveSet = (core: Core, name: string, skills: Skill[]): Promise<Undo> =>
  changeSettings(core, { action: 'set-save', subjects: [name] }, () => [
    { key: ['skills', 'sets', name], value: skills.map(({ id }) => id) },
  ]);

export function removeSet(core: Core, catalog: Catalog, name: string): Promise<Undo> {
  entriesOf(catalog, name);
  return changeSettings(core, { action: 'set-remove', subjects: [name] }, () => [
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

function requestFor(core: Core, catalog: Catalog, agent: AgentId, members: Skill[]): AgentRequest {
  const wanted = new Set(members);
  const { verdicts } = surveyOf(core, catalog).of(agent);
  const concerned = catalog.skills.filter(
    (skill, position) => wanted.has(skill) || verdicts[position]?.state === 'on',
  );
  return { agent, wishes: new Map(concerned.map((skill) => [skill.id, wanted.has(skill)])) };
}

function ownChanges(catalog: Catalog, members: Skill[]): PlannedChange[] {
  const wanted = new Set(members);
  return catalog.skills
    .filter((skill) => wanted.has(skill) !== (skill.state === 'active'))
    .map((skill) => ({ id: skill.id, name: skill.name, target: 'skillcase', on: wanted.has(skill) }));
}

export const combine = (plans: SwitchPlan[]): SwitchPlan => ({
  changes: plans.flatMap(({ changes }) => changes),
  notes: plans.flatMap(({ notes }) => notes),
  refusals: plans.flatMap(({ refusals }) => refusals),
});

/** What it takes for exactly the set's skills to be on in each target. */
export function planSet(core: Core, catalog: Catalog, name: string, targets: SetTarget[]): SwitchPlan {
  const { members, notes } = membersOf(catalog, name);
  const plans = targets.map((target) =>
    target === 'skillcase'
      ? { changes: ownChanges(catalog, members), notes: [], refusals: [] }
      : planAgentSwitch(core, catalog, requestFor(core, catalog, target, members)),
  );
  return combine([{ changes: [], notes, refusals: [] }, ...plans]);
}

const strings = z.array(z.string());
/** The way back from the last set, kept on disk because a command ends before anyone can ask for it. */
const undoSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  workspace: z.nullable(z.string()),
  edits: z.array(z.object({ list: strings, add: strings, remove: strings })),
  changes: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      target: z.enum(SET_TARGETS),
      on: z.boolean(),
      alongside: z.optional(z.boolean()),
    }),
  ),
});

const undoFile = ({ host }: Core): string => path.join(host.home, 'set-undo.json');

export async function applySet(
  core: Core,
  catalog: Catalog,
  name: string,
  targets: SetTarget[],
): Promise<SwitchPlan> {
  const { members, notes } = membersOf(catalog, name);
  // A broken settings file stops the whole set before any of it is written.
  planSet(core, catalog, name, targets);
  const done: SwitchPlan[] = [{ changes: [], notes, refusals: [] }];
  let edits: unknown[] = [];
  try {
    for (const target of targets) {
      if (target !== 'skillcase') {
        done.push(await applyAgentSwitch(core, catalog.view, requestFor(core, catalog, target, members)));
        continue;
      }
      const names = new Set(members.map((member) => member.name));
      const others = catalog.skills.filter((skill) => isUsable(skill) && !names.has(skill.name));
      edits = await editSettings(core.host, { action: 'set-use', subjects: [name] }, (settings) => [
        preferEdit(
          catalog,
          settings,
          members.filter(({ state }) => state === 'shadowed'),
        ),
        ...switchEdits(catalog, settings, members, others),
      ]);
      core.settingsChanged();
      done.push({ changes: ownChanges(catalog, members), notes: [], refusals: [] });
    }
  } finally {
    const { changes } = combine(done);
    if (changes.length > 0)
      writeAtomically(
        undoFile(core),
        recordText(undoSchema.parse({ version: 1, name, workspace: catalog.view.workspace, edits, changes })),
      );
  }
  return combine(done);
}

export async function undoSet(core: Core): Promise<SwitchPlan> {
  const last = readRecord(undoFile(core), undoSchema);
  if (!last) throw new Failure({ code: 'no-set-to-undo' });
  await changeSettings(core, { action: 'undo', subjects: [last.name], detail: 'set-use' }, () => last.edits);
  const own = last.changes
    .filter(({ target }) => target === 'skillcase')
    .map((change) => ({ ...change, on: !change.on }));
  const plans: SwitchPlan[] = [{ changes: own, notes: [], refusals: [] }];
  for (const request of AGENT_IDS.map((agent) => opposite(agent, last)).filter(
    ({ wishes }) => wishes.size > 0,
  )) {
    plans.push(await applyAgentSwitch(core, { workspace: last.workspace, surface: 'cli' }, request));
  }
  fs.rmSync(undoFile(core));
  return combine(plans);
}
