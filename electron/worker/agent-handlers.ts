import path from 'node:path';
import type { ServerCommand } from '../../src/targets/agent';
import { applyAgentSwitch, opposite } from '../../src/targets/apply';
import { planAgentSwitch } from '../../src/targets/plan';
import { agentOverview, mcpSnippet, registerMcp } from '../../src/core/register';
import { applySet, combine, membersOf, planSet, removeSet, saveSet, undoSet } from '../../src/core/sets';
import { verdictOn } from '../../src/targets/status';
import { activeSkills } from '../../src/catalog/find';
import type { Undo } from '../../src/targets/skillcase/switches';
import type { SwitchPlan, AgentStatus } from '../../src/contract/agents';
import type { Handlers } from '../../src/contract/ipc';
import type { agentCalls } from '../../src/contract/ipc/agents';
import type { Done } from '../../src/contract/ipc/define';
import { Failure } from '../../src/contract/notes';
import { AGENT_IDS, type AgentId } from '../../src/contract/sources';
import type { Services } from './services';

/** The app's own binary runs the command line, so an agent needs no Node of its own. */
const commandLine: ServerCommand = {
  command: process.execPath,
  args: [path.join(import.meta.dirname, '..', 'cli', 'skillcase.cjs')],
  env: { ELECTRON_RUN_AS_NODE: '1' },
};

export function agentHandlers({ session }: Services): Handlers<typeof agentCalls> {
  const { core, host } = session;
  const finish = ({ notes, refusals }: SwitchPlan, undos: Undo[]): Done =>
    session.done(undos, [...refusals, ...notes]);
  return {
    'agents.overview': () => ({
      agents: agentOverview(core, session.catalog),
      snippet: mcpSnippet(host, commandLine),
    }),
    'agents.verdicts': ({ id }) => {
      const { catalog } = session.find(id);
      return Object.fromEntries(
        AGENT_IDS.map((agent) => [agent, verdictOn(core, catalog, id, agent)]),
      ) as Record<AgentId, AgentStatus>;
    },
    'agents.plan': ({ agent, ids, on }) => {
      const requests = [...session.group(ids)].map(([catalog, skills]) => ({
        catalog,
        agent,
        wishes: new Map(skills.map(({ id }) => [id, on])),
      }));
      const token = session.offers.hold(async () => {
        const [plans, undos]: [SwitchPlan[], Undo[]] = [[], []];
        for (const request of requests) {
          const plan = await applyAgentSwitch(core, request.catalog.view, request);
          plans.push(plan);
          undos.push(() => applyAgentSwitch(core, request.catalog.view, opposite(agent, plan)));
        }
        return finish(combine(plans), undos);
      });
      return {
        ...combine(requests.map((request) => planAgentSwitch(core, request.catalog, request))),
        token,
      };
    },
    'agents.register': async ({ agent }) => {
      if (host.env.APPIMAGE) throw new Failure({ code: 'mcp-no-fixed-path' });
      await registerMcp(core, session.catalog, agent, commandLine);
      return session.done([], [{ code: 'applies-after-restart', agent }]);
    },
    'sets.save': async ({ name, ids }) =>
      session.done([
        await saveSet(
          core,
          name,
          ids ? [...session.group(ids).values()].flat() : activeSkills(session.catalog),
        ),
      ]),
    'sets.remove': async ({ name }) => session.done([await removeSet(core, session.catalog, name)]),
    'sets.members': ({ name }) => membersOf(session.catalog, name).members.map(({ id }) => id),
    'sets.plan': ({ name, targets }) => ({
      ...planSet(core, session.catalog, name, targets),
      token: session.offers.hold(async () =>
        finish(await applySet(core, session.catalog, name, targets), [() => undoSet(core)]),
      ),
    }),
  };
}
