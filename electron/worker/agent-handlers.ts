import path from 'node:path';
import { activeSkills } from '../../src/catalog/find';
import type { Handlers, Input } from '../../src/contract/ipc';
import type { agentCalls } from '../../src/contract/ipc/agents';
import { Failure } from '../../src/contract/notes';
import { AGENT_IDS, type AgentId } from '../../src/contract/sources';
import type { Planner } from '../../src/core/perform';
import { agentOverview, mcpSnippet, planRegister } from '../../src/core/register';
import { membersOf, planRemoveSet, planSaveSet, planUseSet } from '../../src/core/sets';
import { planSwitch } from '../../src/core/switch';
import type { ServerCommand } from '../../src/targets/agent';
import { statusesOf, type Status } from '../../src/targets/status';
import type { Services } from './services';

/** The app's own binary runs the command line, so an agent needs no Node of its own. */
const commandLine: ServerCommand = {
  command: process.execPath,
  args: [path.join(import.meta.dirname, '..', 'cli', 'skillcase.cjs')],
  env: { ELECTRON_RUN_AS_NODE: '1' },
};

export function agentHandlers({ session }: Services): Handlers<typeof agentCalls> {
  const { core, host } = session;
  const switching =
    ({ agent, ids, on }: Input<'agents.switch'>): Planner =>
    () =>
      planSwitch(core, session.findAll(ids), { target: agent, on });
  return {
    'agents.overview': () => ({
      agents: agentOverview(core, session.catalog),
      snippet: mcpSnippet(host, commandLine),
    }),
    'agents.statuses': ({ id }) => {
      const statuses = statusesOf(core, session.find(id).catalog);
      return Object.fromEntries(AGENT_IDS.map((agent) => [agent, statuses.in(agent).of({ id })])) as Record<
        AgentId,
        Status
      >;
    },
    'agents.switch': (input) => session.perform(switching(input)),
    'agents.plan': (input) => session.offer(switching(input)),
    'agents.register': ({ agent }) => {
      if (host.env.APPIMAGE) throw new Failure({ code: 'mcp-no-fixed-path' });
      return session.perform(() => planRegister(core, session.catalog, agent, commandLine));
    },
    'sets.save': ({ name, ids }) =>
      session.perform(() => {
        const skills = ids ? session.findAll(ids).map(({ skill }) => skill) : activeSkills(session.catalog);
        return planSaveSet(core, session.catalog, name, skills);
      }),
    'sets.remove': ({ name }) => session.perform(() => planRemoveSet(core, session.catalog, name)),
    'sets.members': ({ name }) => membersOf(session.catalog, name).members.map(({ id }) => id),
    'sets.plan': ({ name, targets }) => session.offer(() => planUseSet(core, session.catalog, name, targets)),
  };
}
