import path from 'node:path';
import type { Location } from '../../catalog/found';
import { claudeProjectSettings } from '../../catalog/plugins';
import { toolHome } from '../../catalog/root-table';
import { hasDiagnostic } from '../../skill/head';
import type { Host } from '../../system/host';
import { isPresent } from '../../system/read';
import { asTable, dig, isTable, memoise } from '../../system/values';
import { foldersOf, foundAs, loads, missed, offIn, onByRule, otherRoot, type Agent } from '../agent';
import type { SettingsFile } from '../settings-files';

const agent = 'claude';
const SHOWN = ['on', 'name-only'];
const USER_ONLY = 'user-invocable-only';
const OVERRIDES = [...SHOWN, 'off', USER_ONLY];
const DESCRIPTION_SHOWN = 1536;
const COMMANDS_RANK = 1000;

const settingsAt = (file: string): SettingsFile => ({
  agent,
  path: file,
  format: 'json',
  fault: ({ skillOverrides = {} }) =>
    isTable(skillOverrides) &&
    Object.values(skillOverrides).every((value) => OVERRIDES.includes(value as string))
      ? undefined
      : `each of skillOverrides must be ${OVERRIDES.join(', ')}`,
});

const userSettings = (host: Host): SettingsFile =>
  settingsAt(path.join(toolHome(host, agent), 'settings.json'));

export const claude: Agent = {
  id: agent,
  applies: 'applies-in-new-conversation',
  switchesByName: true,
  switchKeys: ['skillOverrides'],
  workspaceRoot: '.claude/skills',

  reads: ({ head }) =>
    hasDiagnostic(head, 'not-a-file') || hasDiagnostic(head, 'unreadable')
      ? missed({ code: 'agent-cannot-parse', agent })
      : { kind: 'read', head },

  rules({ host, chain, files }) {
    const user = userSettings(host);
    const layers = [user, ...claudeProjectSettings(chain).map(settingsAt)].map((file) => ({
      file: file.path,
      overrides: files.read(file).skillOverrides,
    }));
    const isPluginFolder = memoise((folder: string) =>
      isPresent(path.join(folder, '.claude-plugin', 'plugin.json')),
    );
    const rankOf = ({ root }: Location): number =>
      (root.holds === 'commands' ? COMMANDS_RANK : 0) +
      (root.scope === 'home' ? 0 : 1 + chain.indexOf(path.dirname(path.dirname(root.path))));

    return {
      locate(skill, location) {
        const { root, depth } = location;
        if (root.source !== agent && root.plugin?.agent !== agent) return otherRoot(agent, host, location);
        if (skill.kind === 'flat') return missed({ code: 'agent-needs-folder', agent });
        const name = path.basename(location.path, skill.kind === 'command' ? '.md' : '');
        const [top = '', below] = foldersOf(location);
        if (depth === 3 && below === 'skills' && isPluginFolder(path.join(root.path, top)))
          return foundAs(`${top}:${name}`);
        if (depth > 1) return missed({ code: 'agent-too-deep', agent });
        if (root.plugin) return foundAs(`${root.plugin.name}:${name}`);
        return name === 'synced' && root.scope === 'home'
          ? missed({ code: 'agent-skips-folder', agent, folder: name })
          : foundAs(name, rankOf(location));
      },
      switchStatus({ head, root }, key) {
        if (head.hiddenFromModel) return { state: 'off', reason: { code: 'agent-author-hides', agent } };
        if (root.plugin?.agent === agent && key.startsWith(`${root.plugin.name}:`))
          return { state: 'on', reason: { code: 'agent-plugin-only', agent } };
        const layer = layers.findLast(({ overrides }) => dig(overrides, key) !== undefined);
        if (!layer) return loads(agent);
        if (!SHOWN.includes(dig(layer.overrides, key) as string))
          return offIn(agent, host, layer.file, layer.file !== user.path);
        return onByRule(agent, host, layer.file);
      },
      catalogEntry: ({ head }, key) =>
        `- ${key}: ${`${head.description} ${head.whenToUse ?? ''}`.slice(0, DESCRIPTION_SHOWN)}`,
    };
  },

  stageSwitches({ host, files }, on, off) {
    const file = userSettings(host);
    const overrides = asTable(files.read(file).skillOverrides);
    const hidden = on.map(({ key }) => key).filter((key) => !SHOWN.includes(overrides[key] as string));
    // A skill that the user could still call gets that back when it is switched off again.
    const callable = (files.ledger().displaced[`${file.path}#${USER_ONLY}`] ??= {});
    for (const key of hidden) if (overrides[key] === USER_ONLY) callable[key] = null;
    const values = new Map(off.map(({ key }) => [key, Object.hasOwn(callable, key) ? USER_ONLY : 'off']));
    for (const { key } of off) delete callable[key];
    files.editJson(file, 'skillOverrides', (json) => {
      json.put(['skillOverrides'], values);
      json.take(['skillOverrides'], hidden);
    });
  },

  serverSection: 'mcpServers',
  mcpEntry: ({ host }) => ({
    file: {
      agent,
      path: path.join(host.env.CLAUDE_CONFIG_DIR ? toolHome(host, agent) : host.userHome, '.claude.json'),
      format: 'json',
    },
    value: (server) => ({ type: 'stdio', ...server }),
  }),
};
