import { skillWithId } from '../../catalog/find';
import type { Skill } from '../../catalog/types';
import type { Plan } from '../../changes/plan';
import { say } from '../../contract/notes';
import { isSwitchable } from '../../contract/skills';
import type { AgentId } from '../../contract/sources';
import type { Planner } from '../../core/perform';
import { copiesSeenBy, planPin, planPrefer, planSwitch, planSwitches } from '../../core/switch';
import type { Chosen } from '../../core/switch-draft';
import { make, reportSwitches, type Made } from '../change';
import type { Context } from '../context';
import { skillJson } from '../shapes';
import { tell } from '../terminal';

/** Reports the state as it is read back, not as it was asked for. */
function report(context: Context, { plan, change }: Made<Plan>): Skill[] {
  const skills = plan.change.subjects.flatMap((id) => skillWithId(context.catalog, id) ?? []);
  context.result(
    () => ({ change: change?.id, skills: skills.map((skill) => skillJson(context.host, skill)) }),
    () =>
      skills.map((skill) => [
        ['bold', skill.name],
        ` is ${skill.state}${skill.pinned ? ' and pinned' : ''} `,
        ['dim', skill.id],
      ]),
  );
  return skills;
}

/** A broken config.yaml is named before any reference is looked up. */
function makeHere(context: Context, planner: Planner): Promise<Made<Plan>> {
  context.core.requireSettings();
  return make(context, planner);
}

async function switchInAgents(
  context: Context,
  refs: string[],
  agents: AgentId[],
  on: boolean,
): Promise<void> {
  const copiesFor = (agent: AgentId, ref: string): Chosen[] => {
    const { catalog } = context;
    const seen = copiesSeenBy(context.core, catalog, agent, ref).map((skill) => ({ catalog, skill }));
    return seen.length > 0 ? seen : context.chosen([ref], { turnsOn: on });
  };
  const choices = (): Map<AgentId, Chosen[]> =>
    new Map(agents.map((agent) => [agent, refs.flatMap((ref) => copiesFor(agent, ref))]));
  reportSwitches(context, await make(context, () => planSwitches(context.core, choices(), { on })));
}

export async function enable(
  context: Context,
  refs: string[],
  { agent: agents }: { agent?: AgentId[] },
): Promise<void> {
  if (agents) return switchInAgents(context, refs, agents, true);
  const { core } = context;
  const shared = (): string => JSON.stringify([core.settings.skills.enabled, core.settings.skills.disabled]);
  const before = shared();
  const made = await makeHere(context, () =>
    planSwitch(core, context.chosen(refs, { turnsOn: true }), { target: 'skillcase', on: true }),
  );
  if (context.flags.surface && shared() !== before)
    tell('This counts on every surface: only switching off can be for one alone.');
  for (const skill of report(context, made).filter((candidate) => !isSwitchable(candidate))) {
    tell(
      `${skill.name}: ${say(skill.reason)}${skill.shadowedBy ? ` ${say({ code: 'do-prefer', id: skill.id })}` : ''}`,
    );
    context.fail();
  }
}

export async function disable(
  context: Context,
  refs: string[],
  { agent: agents }: { agent?: AgentId[] },
): Promise<void> {
  if (agents) return switchInAgents(context, refs, agents, false);
  const names = refs.map((ref) => ref.replace(/^\//, ''));
  const request = { target: 'skillcase', on: false, names, surface: context.flags.surface } as const;
  report(
    context,
    await makeHere(context, () =>
      planSwitch(context.core, context.chosen(refs, { turnsOn: false }), request),
    ),
  );
}

export async function pin(context: Context, refs: string[]): Promise<void> {
  const made = await makeHere(context, () =>
    planPin(context.core, context.chosen(refs, { turnsOn: true }), true),
  );
  const idle = report(context, made).filter(({ state }) => state !== 'active');
  tell(...idle.map(({ name }) => `The pin counts only while ${name} is active.`));
}

export async function unpin(context: Context, refs: string[]): Promise<void> {
  report(
    context,
    await makeHere(context, () => planPin(context.core, context.chosen(refs, { turnsOn: false }), false)),
  );
}

export async function prefer(context: Context, ref: string): Promise<void> {
  const made = await makeHere(context, () =>
    planPrefer(context.core, { catalog: context.catalog, skill: context.skillToTrust(ref) }),
  );
  if (report(context, made).some(({ state }) => state !== 'active')) context.fail();
}
