import { TOOL_HOMES } from '../catalog/root-table';
import type { Catalog } from '../catalog/types';
import type { IsWhole } from '../changes/edits';
import { planOf, type Plan } from '../changes/plan';
import type { AgentOverview } from '../contract/agents';
import type { Note } from '../contract/notes';
import { AGENT_IDS, sourceName, type AgentId } from '../contract/sources';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { asTable, dig, isTable } from '../system/values';
import type { ServerCommand } from '../targets/agent';
import { AGENTS } from '../targets/agents';
import { environmentIn, statusesOf } from '../targets/status';
import type { Core } from './core';

export const SERVER_NAME = 'skillcase';

/** `commandLine` is how this copy of Skillcase starts its command line. */
function serverCommand(host: Host, commandLine: ServerCommand, agent?: AgentId): ServerCommand {
  // Some agents start their servers with nearly no environment.
  const moved = Object.values(TOOL_HOMES).flatMap((tool) => ('movedBy' in tool ? [tool.movedBy[0]] : []));
  const env = Object.fromEntries(
    moved.flatMap((name) => (host.env[name] ? [[name, host.env[name]]] : [])),
  ) as Record<string, string>;
  return {
    command: commandLine.command,
    args: [...commandLine.args, 'mcp', '--home', host.home, ...(agent ? ['--agent', agent] : [])],
    env: { ...env, ...commandLine.env },
  };
}

/** For clients that Skillcase cannot set up itself. */
export const mcpSnippet = (host: Host, commandLine: ServerCommand): string =>
  JSON.stringify({ mcpServers: { [SERVER_NAME]: serverCommand(host, commandLine) } }, null, 2);

/** An entry that is new comes and goes whole, and so do its arguments. What the user adds to it later is theirs. */
export const isWholeInServerEntry: IsWhole = (keys, before, after) =>
  Array.isArray(after) || (keys.length === 2 && (before === undefined || after === undefined));

/** Adds or renews Skillcase's entry in an agent's list of MCP servers. */
export function planRegister(
  core: Core,
  catalog: Catalog,
  agent: AgentId,
  commandLine: ServerCommand,
): Plan & { file: string } {
  const environment = environmentIn(core, catalog);
  const { files } = environment;
  const { file, value } = AGENTS[agent].mcpEntry(environment);
  const section = AGENTS[agent].serverSection;
  // What the user added to the entry, or to its variables, stays.
  const entry = { ...asTable(dig(files.read(file), section, SERVER_NAME)) };
  for (const [key, own] of Object.entries(value(serverCommand(core.host, commandLine, agent))))
    entry[key] = isTable(own) ? { ...asTable(entry[key]), ...own } : own;
  files.set(file, section, SERVER_NAME, entry);

  const subjects = [abbreviate(file.path, core.host.userHome)];
  const change: Plan['change'] = {
    action: 'mcp-register',
    subjects,
    names: [sourceName(agent)],
    targets: [agent],
  };
  const notes: Note[] = [{ code: 'applies-after-restart', agent }];
  return { ...planOf(change, files.steps(isWholeInServerEntry), { notes }), file: file.path };
}

export function agentOverview(core: Core, catalog: Catalog): AgentOverview[] {
  const statuses = statusesOf(core, catalog);
  // Not watched: Claude Code rewrites the file that lists its servers all the time.
  const environment = environmentIn(core, catalog);
  return AGENT_IDS.map((id) => {
    const { countOn, faults, tokens } = statuses.in(id);
    const { file } = AGENTS[id].mcpEntry(environment);
    return {
      id,
      installed: statuses.installed().includes(id),
      on: countOn(),
      tokens: tokens(),
      mcpRegistered: dig(environment.files.read(file), AGENTS[id].serverSection, SERVER_NAME) !== undefined,
      faults,
    };
  });
}
