import type { Disk } from '../catalog/disk';
import type { Found, Location } from '../catalog/found';
import type { AgentStatus } from '../contract/agents';
import type { Note } from '../contract/notes';
import type { AgentId } from '../contract/sources';
import type { SkillHead } from '../skill/head';
import type { SkillFile } from '../skill/parse';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import type { Table } from '../system/values';
import type { SettingsFile, SettingsFiles } from './settings-files';

/** Where an agent is imagined to be running. */
export interface AgentEnvironment {
  host: Host;
  disk: Disk;
  /** The open folder and its parents in the repository. */
  chain: string[];
  files: SettingsFiles;
}

export interface SkillOnDisk extends SkillFile {
  head: SkillHead;
  linkedFile: boolean;
}

/** An agent finds a skill at a location, or misses it. */
export type Placement =
  | {
      kind: 'found';
      /** What its switches go by. Copies with the same key are rivals. */
      key: string;
      /** Among rivals the lowest wins. If several have it, the agent takes any. */
      rank: number;
      /** What its model calls it, where that is not the key. */
      name?: string;
    }
  | Missed;

/** An agent reads a file, perhaps otherwise than Skillcase does, or skips it. */
export type AgentReading = { kind: 'read'; head: SkillHead } | Missed;

interface Missed {
  kind: 'missed';
  reason: Note;
}

export const foundAs = (key: string, rank = 0, name?: string): Placement => ({
  kind: 'found',
  key,
  rank,
  name,
});
export const missed = (reason: Note): Missed => ({ kind: 'missed', reason });

/** An agent's rules, with its settings read once. */
export interface AgentRules {
  /** How it finds the skill at one location, or why it does not. */
  locate: (skill: Found, location: Location) => Placement;
  /** What its switches make of a skill that it sees. */
  switchStatus: (skill: Found, key: string) => AgentStatus;
  /** Why it keeps a skill from its model whatever the switches say, if that also lets another copy of the name through. */
  setsAside?: (skill: Found, key: string) => Note | undefined;
  /** What the skill adds to its catalog. */
  catalogEntry: (skill: Found, key: string) => string;
}

export interface SwitchedSkill {
  skill: Found;
  key: string;
  /** What the agent's model calls it. */
  invokedAs: string;
  /** No other skill has its name. */
  isOnlyCopy: boolean;
}

export interface ServerCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** All that Skillcase knows about one agent. */
export interface Agent {
  id: AgentId;
  applies: 'applies-in-new-conversation' | 'applies-after-restart';
  switchesByName: boolean;
  /** Where its switches stand in its settings. */
  switchKeys: string[];
  /** The folder in a workspace that it reads skills from. */
  workspaceRoot: string;
  /** What it makes of the file wherever it lies, or why it skips it. */
  reads: (skill: SkillOnDisk) => AgentReading;
  rules: (environment: AgentEnvironment) => AgentRules;
  /** Stages edits to its user settings in `environment.files`. */
  stageSwitches: (environment: AgentEnvironment, on: SwitchedSkill[], off: SwitchedSkill[]) => void;
  /** The key that lists its MCP servers. */
  serverSection: string;
  mcpEntry: (environment: AgentEnvironment) => {
    file: SettingsFile;
    value: (server: ServerCommand) => Table;
  };
}

export const otherRoot = (agent: AgentId, { userHome }: Host, { root }: Location): Missed =>
  missed({
    code: 'agent-other-root',
    agent,
    root: abbreviate(root.plugin?.stableFolder ?? root.path, userHome),
  });

export const loads = (agent: AgentId): AgentStatus => ({
  state: 'on',
  reason: { code: 'agent-loads', agent },
});

export const onByRule = (agent: AgentId, { userHome }: Host, file: string): AgentStatus => ({
  state: 'on',
  reason: { code: 'agent-on-by-rule', agent, file: abbreviate(file, userHome) },
});

export const offIn = (agent: AgentId, { userHome }: Host, file: string, inProject = false): AgentStatus => ({
  state: 'off',
  reason: { code: inProject ? 'agent-off-in-project' : 'agent-off', agent, file: abbreviate(file, userHome) },
});

export const xmlEntry = ({ head, path: file }: Found, key: string): string =>
  `<skill><name>${key}</name><description>${head.description}</description><location>${file}</location></skill>`;
