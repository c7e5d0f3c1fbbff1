import fs from 'node:fs';
import type { ServerCommand } from '../../targets/agent';
import { applyAgentSwitch } from '../../targets/apply';
import { planAgentSwitch } from '../../targets/plan';
import { agentOverview, mcpSnippet, registerMcp } from '../../core/register';
import { applySet, planSet, removeSet, saveSet, undoSet } from '../../core/sets';
import { surveyOf, verdictOn } from '../../targets/status';
import { activeSkills, skillsMatching } from '../../catalog/find';
import type { AgentState, SwitchPlan } from '../../contract/agents';
import { count, number } from '../../contract/language';
import { say } from '../../contract/notes';
import { AGENT_IDS, targetName, type AgentId, type SetTarget } from '../../contract/sources';
import { confirm } from '../confirm';
import type { Context } from '../context';
import { linesOf, table, tell, type Line, type Segment, type Style } from '../terminal';

const STYLES: Record<AgentState, Style> = { on: 'green', off: 'yellow', unseen: 'dim' };

export function agents(context: Context): void {
  const { core, catalog } = context;
  const survey = surveyOf(core, catalog);
  const overview = agentOverview(core, catalog);
  const installed = overview.filter((agent) => agent.installed);
  const verdictsJson = (position: number): object =>
    Object.fromEntries(
      AGENT_IDS.map((agent) => {
        const { state, reason } = survey.of(agent).verdicts[position]!;
        return [agent, { state, reason: say(reason), reasonCode: reason.code }];
      }),
    );
  const mark = (agent: AgentId, position: number): Segment => {
    const { state } = survey.of(agent).verdicts[position]!;
    return [STYLES[state], state];
  };
  context.result(
    () => ({
      skills: catalog.skills.map(({ id, name }, position) => ({ id, name, agents: verdictsJson(position) })),
      agents: overview.map((agent) => ({ ...agent, faults: agent.faults.map((fault) => say(fault)) })),
    }),
    () =>
      table([
        ['', ...installed.map(({ id }): Segment => ['bold', id]), ''],
        ...catalog.skills.map(({ id, name }, position): Segment[] => [
          ['bold', name],
          ...installed.map((agent) => mark(agent.id, position)),
          ['dim', id],
        ]),
        ['≈ tokens', ...installed.map(({ tokens }) => number(tokens)), ''],
      ]),
  );
  tell(...overview.flatMap(({ faults }) => faults.map((fault) => say(fault))));
  if (installed.length === 0 && !context.flags.json)
    tell('None of Claude Code, Codex, OpenCode and Gemini CLI was found.');
}

const changeLines = ({ changes }: SwitchPlan): Line[] =>
  table(
    changes.map(({ id, name, target, on, alongside }) => [
      [on ? 'green' : 'yellow', on ? 'on' : 'off'],
      ['bold', name],
      `${alongside ? 'also in' : 'in'} ${targetName(target)}`,
      ['dim', id],
    ]),
  );

function report(context: Context, plan: SwitchPlan): void {
  const [notes, refusals] = [plan.notes.map((note) => say(note)), plan.refusals.map((note) => say(note))];
  context.result(
    () => ({ changes: plan.changes, notes, refusals }),
    () => changeLines(plan),
  );
  tell(
    ...notes,
    ...refusals,
    ...(plan.changes.length + notes.length + refusals.length === 0 ? ['Nothing had to change.'] : []),
  );
  if (refusals.length > 0) context.fail();
}

export async function switchInAgent(
  context: Context,
  refs: string[],
  agent: AgentId,
  on: boolean,
): Promise<void> {
  const { core, catalog } = context;
  // A name means the copy that this agent uses, which need not be Skillcase's winner.
  const idsFor = (ref: string): string[] => {
    const seen = skillsMatching(catalog, ref).filter(
      ({ id }) => verdictOn(core, catalog, id, agent).state !== 'unseen',
    );
    return (seen.length > 0 ? seen : [on ? context.skillToTrust(ref) : context.skill(ref)]).map(
      ({ id }) => id,
    );
  };
  const request = { agent, wishes: new Map(refs.flatMap(idsFor).map((id) => [id, on])) };
  const plan = planAgentSwitch(core, catalog, request);
  if (plan.changes.some(({ target }) => target !== agent)) {
    tell('Another agent reads the same folder, so this would switch:', ...changeLines(plan));
    await confirm(context, 'Go ahead?');
  }
  report(context, await applyAgentSwitch(core, context.view, request));
}

const thisProgram = (): ServerCommand => ({
  command: process.execPath,
  args: [fs.realpathSync(process.argv[1] ?? '')],
  env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
});

export async function register(context: Context, agent?: AgentId): Promise<void> {
  if (!agent) {
    const snippet = mcpSnippet(context.host, thisProgram());
    return context.result(
      () => JSON.parse(snippet),
      () => linesOf(snippet),
    );
  }
  const path = await registerMcp(context.core, context.catalog, agent, thisProgram());
  context.result(
    () => ({ agent, path }),
    () => [`Registered in ${path}. ${say({ code: 'applies-after-restart', agent })}`],
  );
}

export function setList(context: Context): void {
  const { sets } = context.core.requireSettings().skills;
  context.result(
    () => ({ sets }),
    () =>
      table(Object.entries(sets).map(([name, entries]) => [['bold', name], count(entries.length, 'skill')])),
  );
}

export async function setSave(context: Context, name: string, refs: string[]): Promise<void> {
  await saveSet(
    context.core,
    name,
    refs.length > 0 ? refs.map((ref) => context.skillToTrust(ref)) : activeSkills(context.catalog),
  );
  setList(context);
}

export async function setRemove(context: Context, name: string): Promise<void> {
  await removeSet(context.core, context.catalog, name);
  setList(context);
}

export async function setUse(
  context: Context,
  name: string,
  flags: { agent?: SetTarget[]; dryRun?: boolean },
): Promise<void> {
  const { core, catalog } = context;
  core.requireSettings();
  const targets = [...new Set<SetTarget>(flags.agent ?? ['skillcase'])];
  const plan = planSet(core, catalog, name, targets);
  if (flags.dryRun || plan.changes.length === 0) return report(context, plan);
  if (!context.flags.yes) tell(...changeLines(plan));
  await confirm(context, 'Apply these changes?');
  report(context, await applySet(core, catalog, name, targets));
  tell('To take it back: skillcase set undo');
}

export const setUndo = async (context: Context): Promise<void> =>
  report(context, await undoSet(context.core));
