import type { Core } from '../core/core';
import type { Catalog, Discovery, Found } from '../catalog/types';
import type { PlannedChange, SwitchPlan } from '../contract/agents';
import { sayInEach, type Note } from '../contract/notes';
import type { AgentId } from '../contract/sources';
import { abbreviate } from '../system/paths';
import type { AgentEnvironment, SwitchedSkill } from './agent';
import type { Ledger } from './ledger';
import { planLinks, type LinkPlan } from './link-plan';
import type { Link } from './links';
import type { SettingsFiles } from './settings-files';
import { AGENTS, judge, environmentIn, surveyOf, type Status } from './status';

export interface AgentRequest {
  agent: AgentId;
  /** Whether each skill, by id, should be on. */
  wishes: Map<string, boolean>;
  /** It takes back an earlier change, so a skill that ends up unseen is merely that. */
  undoes?: boolean;
}

export interface AgentPlan extends SwitchPlan, Pick<LinkPlan, 'link' | 'unlink'> {
  files: SettingsFiles;
  ledgerChanged: boolean;
}

/** By position in the discovery. */
type Wishes = Map<number, boolean>;

interface Attempt extends LinkPlan {
  environment: AgentEnvironment;
  after: Status[];
}

const judgeAll = (agent: AgentId, environment: AgentEnvironment, skills: Found[]): Status[] =>
  judge(AGENTS[agent], AGENTS[agent].rules(environment), skills);

/** Stages the links and the edits for some wishes, and judges the result. */
function attempt(
  agent: AgentId,
  environment: AgentEnvironment,
  discovery: Discovery,
  before: Status[],
  wishes: Wishes,
): Attempt {
  const links = planLinks(AGENTS[agent], environment, discovery, before, wishes);
  const linked = judgeAll(agent, environment, links.skills);
  const [on, off]: [SwitchedSkill[], SwitchedSkill[]] = [[], []];
  for (const [position, wanted] of wishes) {
    const [skill, { state, key = '' }] = [links.skills[position]!, linked[position]!];
    if (state !== (wanted ? 'off' : 'on')) continue;
    (wanted ? on : off).push({
      skill,
      key,
      isOnlyCopy: discovery.refs.names().get(skill.name)?.length === 1,
    });
  }
  if (on.length + off.length > 0) AGENTS[agent].stageSwitches(environment, on, off);
  return { ...links, environment, after: judgeAll(agent, environment, links.skills) };
}

/** Notes in the ledger what is off only by being unseen, and says whether that is anything new. */
function withhold(
  ledger: Ledger,
  { agent, undoes }: AgentRequest,
  wishes: Wishes,
  { skills, after }: Attempt,
): boolean {
  const withheld = new Set(ledger.withheld[agent]);
  let grew = false;
  for (const [position, on] of wishes) {
    const { id } = skills[position]!;
    if (on) withheld.delete(id);
    else if (!undoes && after[position]!.state === 'unseen' && !withheld.has(id)) {
      withheld.add(id);
      grew = true;
    }
  }
  ledger.withheld[agent] = [...withheld];
  return grew;
}

/**
 * Works out a change to one agent without making it. The agent's rules are run on the staged result, so
 * what would not work is refused instead of written, and what else it would change is known beforehand.
 */
export function planAgentSwitch(core: Core, catalog: Catalog, request: AgentRequest): AgentPlan {
  const { agent } = request;
  const { discovery } = catalog;
  const { found, refs } = discovery;
  const before = judgeAll(agent, environmentIn(core, catalog), found);
  const wishes: Wishes = new Map([...request.wishes].map(([id, on]) => [refs.positionOf(id) ?? -1, on]));
  wishes.delete(-1);

  const refusals: Note[] = [];
  const tryUntilAllWork = (): Attempt => {
    const tried = attempt(agent, environmentIn(core, catalog), discovery, before, wishes);
    const unmet = [...wishes].filter(([position, on]) => (tried.after[position]!.state === 'on') !== on);
    for (const [position] of unmet) {
      const why = tried.obstacles.get(position) ?? tried.after[position]!.reason;
      refusals.push({ code: 'agent-refuses', agent, name: found[position]!.name, reason: sayInEach(why) });
      wishes.delete(position);
    }
    return unmet.length > 0 ? tryUntilAllWork() : tried;
  };
  const result = tryUntilAllWork();
  const { environment, skills, link, unlink, after } = result;
  const { files } = environment;

  const differences = (target: AgentId, from: Status[], to: Status[]): PlannedChange[] =>
    found.flatMap(({ id, name }, position) => {
      const on = to[position]!.state === 'on';
      return on === (from[position]!.state === 'on')
        ? []
        : [{ id, name, target, on, alongside: target !== agent || !wishes.has(position) }];
    });
  const changes = differences(agent, before, after).concat(
    (link.length + unlink.length > 0 ? surveyOf(core, catalog).installed() : [])
      .filter((other) => other !== agent)
      .flatMap((other) =>
        differences(other, judgeAll(other, environment, found), judgeAll(other, environment, skills)),
      ),
  );

  const linkNote = (code: 'link-added' | 'link-removed', links: Link[]): Note[] =>
    links[0] ? [{ code, path: abbreviate(links[0].path, core.host.userHome), more: links.length - 1 }] : [];
  const notes = [...linkNote('link-added', link), ...linkNote('link-removed', unlink)];
  const touchesProjectSkill = [...wishes.keys()].some(
    (position) => found[position]!.root.scope === 'workspace',
  );
  const withholds = withhold(files.ledger(), request, wishes, result);
  if (AGENTS[agent].switchesByName && touchesProjectSkill && files.staged.length > 0)
    notes.push({ code: 'agent-by-name', agent });
  if (withholds) notes.push({ code: 'agent-withheld', agent });
  if (changes.length > 0) notes.push({ code: AGENTS[agent].applies, agent });
  return { changes, notes, refusals, files, link, unlink, ledgerChanged: withholds || changes.length > 0 };
}
