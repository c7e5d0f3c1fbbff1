import type { Found } from '../catalog/found';
import type { LiveCatalogs } from '../catalog/live';
import { toolHome } from '../catalog/root-table';
import { workspaceChain } from '../catalog/roots';
import type { Catalog, Discovery } from '../catalog/types';
import type { AgentStatus } from '../contract/agents';
import type { Note } from '../contract/notes';
import { AGENT_IDS, type AgentId } from '../contract/sources';
import { tokensIn } from '../contract/tokens';
import type { Host } from '../system/host';
import { findProgram } from '../system/programs';
import { isFolder } from '../system/read';
import { lazy, memoise } from '../system/values';
import { otherRoot, type Agent, type AgentEnvironment, type AgentRules, type Placement } from './agent';
import { AGENTS } from './agents';
import { SettingsFiles } from './settings-files';

export interface Status extends AgentStatus {
  /** If the agent sees the skill: what its switches go by, and what its model calls it. */
  key?: string;
  invokedAs?: string;
  /** It is unseen only because of where it lies. */
  linkable?: boolean;
}

type Placed = Extract<Placement, { kind: 'found' }>;

/** The strongest of a skill's locations, or the most telling reason why none counts. */
export function placementOf(agent: AgentId, host: Host, rules: AgentRules, skill: Found): Placement {
  let best: Placement | undefined;
  for (const location of skill.locations) {
    const next =
      location.root.readBy?.includes(agent) === false
        ? otherRoot(agent, host, location)
        : rules.locate(skill, location);
    if (best?.kind === 'found') best = next.kind === 'found' && next.rank < best.rank ? next : best;
    else if (!best || next.kind === 'found' || best.reason.code === 'agent-other-root') best = next;
  }
  return best!;
}

function locate(
  agent: Agent,
  host: Host,
  rules: AgentRules,
  skill: Found,
): Placed | { kind: 'settled'; status: Status } {
  const reading = agent.reads(skill);
  const asRead =
    reading.kind === 'read' && reading.head !== skill.head ? { ...skill, head: reading.head } : skill;
  const placement = placementOf(agent.id, host, rules, asRead);
  const unseen = (reason: Note, linkable?: boolean): { kind: 'settled'; status: Status } => ({
    kind: 'settled',
    status: { state: 'unseen', reason, linkable },
  });
  if (placement.kind === 'missed' && skill.kind !== 'folder') return unseen(placement.reason);
  if (reading.kind === 'missed') return unseen(reading.reason);
  if (placement.kind === 'missed') return unseen(placement.reason, true);
  const { key, name = key } = placement;
  const reason = rules.setsAside?.(asRead, key);
  return reason ? { kind: 'settled', status: { state: 'off', reason, key, invokedAs: name } } : placement;
}

/** One agent's status for each skill, in the same order. */
function evaluate(agent: Agent, host: Host, rules: AgentRules, skills: Found[]): Status[] {
  const located = skills.map((skill) => ({ skill, place: locate(agent, host, rules, skill) }));
  const leaders = new Map<string, { rank: number; skill: Found; isTied: boolean }>();
  for (const { skill, place } of located) {
    if (place.kind === 'settled') continue;
    const leader = leaders.get(place.key);
    if (!leader || place.rank < leader.rank)
      leaders.set(place.key, { rank: place.rank, skill, isTied: false });
    else if (place.rank === leader.rank) leader.isTied = true;
  }
  return located.map(({ skill, place }): Status => {
    if (place.kind === 'settled') return place.status;
    const { key, rank, name = key } = place;
    const leader = leaders.get(key)!;
    if (rank > leader.rank)
      return {
        state: 'unseen',
        key,
        reason: { code: 'agent-other-copy', agent: agent.id, winner: leader.skill.id },
      };
    const { state, reason } = rules.switchStatus(skill, key);
    return {
      state,
      key,
      invokedAs: name,
      reason: state === 'on' && leader.isTied ? { code: 'agent-picks-any', agent: agent.id } : reason,
    };
  });
}

export const evaluateIn = (agent: AgentId, environment: AgentEnvironment, skills: Found[]): Status[] =>
  evaluate(AGENTS[agent], environment.host, AGENTS[agent].rules(environment), skills);

/** Without `files`, the agents' settings are read afresh. */
export const environmentIn = (
  { host, disk }: LiveCatalogs,
  { view }: Catalog,
  files = new SettingsFiles(host),
): AgentEnvironment => ({
  host,
  disk,
  chain: workspaceChain(view.workspace),
  files,
});

/** What one agent makes of the skills of one catalog. */
export interface AgentStatuses {
  of: (skill: Pick<Found, 'id'>) => Status;
  /** Settings files that it cannot read. */
  faults: Note[];
  countOn: () => number;
  tokens: () => number;
}

export interface Statuses {
  installed: () => AgentId[];
  in: (agent: AgentId) => AgentStatuses;
}

function statusesIn(live: LiveCatalogs, catalog: Catalog, agent: AgentId): AgentStatuses {
  const { found, refs } = catalog.discovery;
  const environment = environmentIn(live, catalog, new SettingsFiles(live.host, live.disk));
  const rules = AGENTS[agent].rules(environment);
  const statuses = evaluate(AGENTS[agent], live.host, rules, found);
  const entryBytes = ({ state, key = '' }: Status, position: number): number =>
    state === 'on' ? Buffer.byteLength(rules.catalogEntry(found[position]!, key)) : 0;
  return {
    of: ({ id }) =>
      statuses[refs.positionOf(id) ?? -1] ?? {
        state: 'unseen',
        reason: { code: 'unknown-skill', ref: id, near: [] },
      },
    faults: environment.files.faults,
    countOn: () => statuses.filter(({ state }) => state === 'on').length,
    tokens: lazy(() => tokensIn(statuses.map(entryBytes).reduce((sum, bytes) => sum + bytes, 0))),
  };
}

/** A change to an agent's files makes a new discovery, and Skillcase's own switches do not matter here. */
const known = new WeakMap<Discovery, Statuses>();

/** What each agent sees of a catalog's skills. Each is worked out when first asked for. */
export function statusesOf(live: LiveCatalogs, catalog: Catalog): Statuses {
  const { host } = live;
  const statuses = known.get(catalog.discovery) ?? {
    installed: lazy(() =>
      AGENT_IDS.filter((id) => isFolder(toolHome(host, id)) || findProgram(host, id) !== null),
    ),
    in: memoise((agent: AgentId) => statusesIn(live, catalog, agent)),
  };
  known.set(catalog.discovery, statuses);
  return statuses;
}
