import { toolHome } from '../catalog/root-table';
import { workspaceChain } from '../catalog/roots';
import type { Catalog, Discovery, Found } from '../catalog/types';
import type { AgentStatus } from '../contract/agents';
import type { Note } from '../contract/notes';
import { AGENT_IDS, type AgentId } from '../contract/sources';
import { tokensIn } from '../contract/tokens';
import type { Core } from '../core/core';
import { findProgram } from '../system/programs';
import { isFolder } from '../system/read';
import { append, lazy, memoise } from '../system/values';
import type { Agent, AgentEnvironment, AgentRules, Placement } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { gemini } from './gemini';
import { opencode } from './opencode';
import { SettingsFiles } from './settings-files';

export const AGENTS: Record<AgentId, Agent> = { claude, codex, opencode, gemini };

export interface Status extends AgentStatus {
  /** What the agent calls the skill, if it sees it. */
  key?: string;
  /** It is unseen only because of where it lies. */
  linkable?: boolean;
}

function sightOf(agent: Agent, rules: AgentRules, found: Found): Placement | Status {
  const reading = agent.reads(found);
  const skill = 'code' in reading || reading === found.head ? found : { ...found, head: reading };
  let [best, why]: [Placement?, Note?] = [];
  for (const location of skill.locations) {
    const seen = rules.locate(skill, location);
    if ('rank' in seen) best = best && best.rank <= seen.rank ? best : seen;
    else if (!why || why.code === 'agent-other-root') why = seen;
  }
  if (!best && skill.kind !== 'folder') return { state: 'unseen', reason: why! };
  return 'code' in reading
    ? { state: 'unseen', reason: reading }
    : (best ?? { state: 'unseen', reason: why!, linkable: true });
}

/** One agent's verdict on each skill, in the same order. */
export function judge(agent: Agent, rules: AgentRules, skills: Found[]): Status[] {
  const sights = skills.map((skill) => sightOf(agent, rules, skill));
  const leaders = new Map<string, number[]>();
  const rankAt = (position: number): number => (sights[position] as Placement).rank;
  sights.forEach((locate, position) => {
    if ('state' in locate) return;
    const lead = rankAt(leaders.get(locate.key)?.[0] ?? position);
    if (locate.rank < lead) leaders.delete(locate.key);
    if (locate.rank <= lead) append(leaders, locate.key, position);
  });
  return sights.map((locate, position): Status => {
    if ('state' in locate) return locate;
    const { key, rank } = locate;
    const [winner = position, rival] = leaders.get(key) ?? [];
    if (rank > rankAt(winner))
      return {
        state: 'unseen',
        key,
        reason: { code: 'agent-other-copy', agent: agent.id, winner: skills[winner]!.id },
      };
    const { state, reason } = rules.switchStatus(skills[position]!, key);
    return {
      state,
      key,
      reason: state === 'on' && rival !== undefined ? { code: 'agent-picks-any', agent: agent.id } : reason,
    };
  });
}

/** Without `watched`, its files are read afresh and for this once. */
export const environmentIn = (
  { host, disk }: Core,
  { view }: Catalog,
  watched = false,
): AgentEnvironment => ({
  host,
  disk,
  chain: workspaceChain(view.workspace),
  files: new SettingsFiles(host, watched ? disk : undefined),
});

export interface AgentView {
  /** In the order of the catalog's skills. */
  verdicts: Status[];
  faults: Note[];
  tokens: () => number;
}

export interface Survey {
  installed: () => AgentId[];
  of: (agent: AgentId) => AgentView;
}

function takeSurvey(core: Core, catalog: Catalog): Survey {
  const { found } = catalog.discovery;
  return {
    installed: lazy(() =>
      AGENT_IDS.filter((id) => isFolder(toolHome(core.host, id)) || findProgram(core.host, id) !== null),
    ),
    of: memoise((id: AgentId): AgentView => {
      const environment = environmentIn(core, catalog, true);
      const rules = AGENTS[id].rules(environment);
      const verdicts = judge(AGENTS[id], rules, found);
      const entryBytes = ({ state, key = '' }: Status, position: number): number =>
        state === 'on' ? Buffer.byteLength(rules.catalogEntry(found[position]!, key)) : 0;
      return {
        verdicts,
        faults: environment.files.faults,
        tokens: lazy(() => tokensIn(verdicts.map(entryBytes).reduce((sum, bytes) => sum + bytes, 0))),
      };
    }),
  };
}

/** A change to an agent's files makes a new discovery, and Skillcase's own switches do not matter here. */
const surveys = new WeakMap<Discovery, Survey>();

/** What each agent sees of a catalog's skills. Each is worked out when first asked for. */
export function surveyOf(core: Core, catalog: Catalog): Survey {
  const survey = surveys.get(catalog.discovery) ?? takeSurvey(core, catalog);
  surveys.set(catalog.discovery, survey);
  return survey;
}

export const verdictOn = (core: Core, catalog: Catalog, id: string, agent: AgentId): Status =>
  surveyOf(core, catalog).of(agent).verdicts[catalog.discovery.refs.positionOf(id) ?? -1]!;
