import { patch } from '@decimalturn/toml-patch';
import type { Core } from './core';
import { TOOL_HOMES } from '../catalog/root-table';
import type { Catalog } from '../catalog/types';
import type { AgentOverview } from '../contract/agents';
import { AGENT_IDS, type AgentId } from '../contract/sources';
import type { Host } from '../system/host';
import { asTable, dig, isTable } from '../system/values';
import type { ServerCommand } from '../targets/agent';
import { withAgentsLock, writeStaged } from '../targets/apply';
import { AGENTS, environmentIn, surveyOf } from '../targets/status';
import { appendBlock } from '../system/toml-text';

const SERVER_NAME = 'skillcase';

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

/** Adds or renews Skillcase's entry in an agent's list of MCP servers, and returns the file's path. */
export function registerMcp(
  core: Core,
  catalog: Catalog,
  agent: AgentId,
  commandLine: ServerCommand,
): Promise<string> {
  return withAgentsLock(core.host, () => {
    const environment = environmentIn(core, catalog);
    const { file, section, value } = AGENTS[agent].mcpEntry(environment);
    const table = environment.files.read(file);
    const earlier = dig(table, section, SERVER_NAME);
    // What the user added to the entry, or to its variables, stays.
    const own = Object.entries(value(serverCommand(core.host, commandLine, agent)));
    const entry = {
      ...asTable(earlier),
      ...Object.fromEntries(
        own.map(([key, inner]) => [
          key,
          isTable(inner) ? { ...asTable(dig(earlier, key)), ...inner } : inner,
        ]),
      ),
    };
    if (file.format !== 'toml')
      environment.files.editJson(file, section, (json) =>
        json.put([section], new Map([[SERVER_NAME, entry]])),
      );
    else if (earlier)
      environment.files.edit(file, section, (text) =>
        patch(text, { ...table, [section]: { ...asTable(table[section]), [SERVER_NAME]: entry } }),
      );
    else
      environment.files.edit(file, section, (text) =>
        appendBlock(text, `[${section}.${SERVER_NAME}]`, entry),
      );
    writeStaged(core.host, environment.files, 'mcp-register');
    core.diskChanged([]);
    return file.path;
  });
}

export function agentOverview(core: Core, catalog: Catalog): AgentOverview[] {
  const survey = surveyOf(core, catalog);
  // Not watched: Claude Code rewrites the file that lists its servers all the time.
  const environment = environmentIn(core, catalog);
  return AGENT_IDS.map((id) => {
    const { verdicts, faults, tokens } = survey.of(id);
    const { file, section } = AGENTS[id].mcpEntry(environment);
    return {
      id,
      installed: survey.installed().includes(id),
      on: verdicts.filter(({ state }) => state === 'on').length,
      tokens: tokens(),
      mcpRegistered: dig(environment.files.read(file), section, SERVER_NAME) !== undefined,
      faults,
    };
  });
}
