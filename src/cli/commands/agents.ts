import fs from 'node:fs';
import type { Skill } from '../../catalog/types';
import type { AgentState } from '../../contract/agents';
import { number } from '../../contract/language';
import { say } from '../../contract/notes';
import { AGENT_IDS, type AgentId } from '../../contract/sources';
import { agentOverview, mcpSnippet, planRegister } from '../../core/register';
import type { ServerCommand } from '../../targets/agent';
import { statusesOf } from '../../targets/status';
import { make } from '../change';
import type { Context } from '../context';
import { linesOf, table, tell, type Segment, type Style } from '../terminal';

const STYLES: Record<AgentState, Style> = { on: 'green', off: 'yellow', unseen: 'dim' };

export function agents(context: Context): void {
  const { core, catalog } = context;
  const statuses = statusesOf(core, catalog);
  const overview = agentOverview(core, catalog);
  const installed = overview.filter((agent) => agent.installed);
  const statusesJson = (skill: Skill): object =>
    Object.fromEntries(
      AGENT_IDS.map((agent) => {
        const { state, reason, invokedAs } = statuses.in(agent).of(skill);
        return [agent, { state, reason: say(reason), reasonCode: reason.code, invokedAs }];
      }),
    );
  const mark = (agent: AgentId, skill: Skill): Segment => {
    const { state } = statuses.in(agent).of(skill);
    return [STYLES[state], state];
  };
  context.result(
    () => ({
      skills: catalog.skills.map((skill) => ({
        id: skill.id,
        name: skill.name,
        agents: statusesJson(skill),
      })),
      agents: overview.map((agent) => ({ ...agent, faults: agent.faults.map((fault) => say(fault)) })),
    }),
    () =>
      table([
        ['', ...installed.map(({ id }): Segment => ['bold', id]), ''],
        ...catalog.skills.map((skill): Segment[] => [
          ['bold', skill.name],
          ...installed.map((agent) => mark(agent.id, skill)),
          ['dim', skill.id],
        ]),
        ['≈ tokens', ...installed.map(({ tokens }) => number(tokens)), ''],
      ]),
  );
  tell(...overview.flatMap(({ faults }) => faults.map((fault) => say(fault))));
  if (installed.length === 0 && !context.flags.json)
    tell('None of Claude Code, Codex, OpenCode and Gemini CLI was found.');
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
  const { plan, change } = await make(context, () =>
    planRegister(context.core, context.catalog, agent, thisProgram()),
  );
  context.result(
    () => ({ agent, path: plan.file, change: change?.id }),
    () => [`${change ? 'Registered' : 'Already registered'} in ${plan.file}.`],
  );
}
