import { describe, expect, onTestFinished, test } from 'vitest';
import { AGENT_IDS, type AgentId } from '../../src/contract/sources';
import { Sandbox } from '../support/sandbox';
import { GeneratedHome, OURS } from './homes';
import { listedIn } from './listed';
import { Probe } from './probe';

const HOMES: Record<AgentId, number> = { claude: 100, codex: 100, opencode: 25, gemini: 25 };
const FIRST_SEED = Number(process.env.SKILLCASE_SEED ?? 1);

describe.for(AGENT_IDS)('%s sends what Skillcase says, under the names that it says', (agent) => {
  test.for(Array.from({ length: HOMES[agent] }, (_, index) => FIRST_SEED + index))(
    'in home %i',
    async (seed) => {
      const box = new Sandbox();
      const probe = await new Probe(box).start();
      onTestFinished(({ task }) => {
        probe.stop();
        // A home that shows a difference stays, to be looked at.
        if (task.result?.state !== 'fail') box.remove();
      });
      const home = await new GeneratedHome(box, agent, seed).fill();
      // Until a project is added, Skillcase follows no link out of it, and says so. The agents have no such rule.
      if (
        (await box.json('-w', home.cwd, 'list')).diagnostics.some(({ code }: any) => code === 'link-refused')
      )
        await box.must('workspace', 'add', 'code');
      const statuses = async () =>
        (await box.json('-w', home.cwd, 'agents')).skills
          .map(({ id, agents }: any) => ({ id, ...agents[agent] }))
          .filter(({ id }: any) => OURS.test(id));

      // A switch may be refused, and then the statuses must still be true.
      const ids = (await statuses()).map(({ id }: any) => id);
      for (const verb of ['disable', 'enable'])
        await box.run('-w', home.cwd, '-y', verb, home.pick(ids), home.pick(ids), '--agent', agent);

      const after = await statuses();
      const { skills } = await box.json('-w', home.cwd, 'list');
      const skillOf = (id: string) => skills.find((skill: any) => skill.id === id);
      // In OpenCode, a copy without a description sometimes wins its name, and then no copy is listed.
      const leftToChance = after
        .filter(({ reasonCode }: any) => agent === 'opencode' && reasonCode === 'agent-needs-field')
        .map(({ id }: any) => skillOf(id).name)
        .filter((name: string) => after.some(({ invokedAs }: any) => invokedAs === name));
      const on = after.filter(
        ({ state, invokedAs }: any) => state === 'on' && !leftToChance.includes(invokedAs),
      );
      const listed = listedIn(agent, await probe.prompt(agent, home.cwd)).filter(
        ({ name }) => OURS.test(name) && !leftToChance.includes(name),
      );
      // Of copies among which it takes any, one is listed.
      const isExtra = (skill: any, index: number) =>
        skill.reasonCode === 'agent-picks-any' &&
        on.findIndex(({ invokedAs }: any) => invokedAs === skill.invokedAs) < index;
      const said = on
        .filter((skill: any, index: number) => !isExtra(skill, index))
        .map(({ invokedAs }: any) => invokedAs);
      expect(said.sort(), `${home.cwd}`).toEqual(listed.map(({ name }) => name).sort());

      const markOf = (id: string) => /mark\d+x/.exec(box.read(skillOf(id).path))?.[0];
      for (const { name, rest } of listed.filter((entry) => /mark\d+x/.test(entry.rest))) {
        const copies = on.filter(({ invokedAs }: any) => invokedAs === name).map(({ id }: any) => markOf(id));
        expect(copies, `${name} is ${rest.slice(0, 9)} in ${home.cwd}`).toContain(/mark\d+x/.exec(rest)![0]);
      }
    },
  );
});
