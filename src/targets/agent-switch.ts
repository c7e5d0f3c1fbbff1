import type { Discovery } from '../catalog/types';
import type { Note } from '../contract/notes';
import type { AgentId } from '../contract/sources';
import type { AgentEnvironment, SwitchedSkill } from './agent';
import { AGENTS } from './agents';
import { planLinks, type LinkPlan } from './link-plan';
import type { Link } from './links';
import type { SettingsFiles } from './settings-files';
import { evaluateIn, type Status } from './status';

export interface AgentRequest {
  agent: AgentId;
  /** Whether each skill should be on, by its position in the discovery. */
  wishes: Map<number, boolean>;
  /** Links that the same change makes already. */
  earlierLinks: Link[];
}

export interface StagedSwitch extends Omit<LinkPlan, 'obstacles'> {
  /** A copy of the environment's files, with the edits. */
  files: SettingsFiles;
  /** By position, the wishes that cannot be met. */
  refused: Map<number, Note>;
  /** The ids of skills that end up off only by being unseen. */
  unseen: string[];
}

function attempt(
  original: AgentEnvironment,
  discovery: Discovery,
  before: Status[],
  { agent, wishes, earlierLinks }: AgentRequest,
): StagedSwitch {
  const environment = { ...original, files: original.files.copy() };
  const { obstacles, ...links } = planLinks(
    AGENTS[agent],
    environment,
    discovery,
    before,
    wishes,
    earlierLinks,
  );
  const linked =
    links.link.length + links.unlink.length > 0 ? evaluateIn(agent, environment, links.skills) : before;

  const on: SwitchedSkill[] = [];
  const off: SwitchedSkill[] = [];
  for (const [position, wanted] of wishes) {
    const skill = links.skills[position]!;
    const { state, key = '', invokedAs = '' } = linked[position]!;
    if (state !== (wanted ? 'off' : 'on')) continue;
    (wanted ? on : off).push({
      skill,
      key,
      invokedAs,
      isOnlyCopy: discovery.refs.names().get(skill.name)?.length === 1,
    });
  }
  if (on.length + off.length > 0) AGENTS[agent].stageSwitches(environment, on, off);

  const after = on.length + off.length > 0 ? evaluateIn(agent, environment, links.skills) : linked;
  const staged: StagedSwitch = { ...links, files: environment.files, refused: new Map(), unseen: [] };
  for (const [position, wanted] of wishes) {
    const { state, reason } = after[position]!;
    if ((state === 'on') !== wanted) staged.refused.set(position, obstacles.get(position) ?? reason);
    else if (state === 'unseen') staged.unseen.push(links.skills[position]!.id);
  }
  return staged;
}

/**
 * Works out a change to one agent without making it. The agent's rules are run on the staged result, and
 * whatever would not work is left out and tried again without, so that nothing is written in vain.
 */
export function stageAgentSwitch(
  environment: AgentEnvironment,
  discovery: Discovery,
  request: AgentRequest,
): StagedSwitch {
  const before = evaluateIn(request.agent, environment, discovery.found);
  const wishes = new Map(request.wishes);
  const refused = new Map<number, Note>();
  for (;;) {
    const staged = attempt(environment, discovery, before, { ...request, wishes });
    if (staged.refused.size === 0) return { ...staged, refused };
    for (const [position, reason] of staged.refused) {
      refused.set(position, reason);
      wishes.delete(position);
    }
  }
}
