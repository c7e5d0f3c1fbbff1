import path from 'node:path';
import { foldersOf } from '../../catalog/found';
import { toolHome } from '../../catalog/root-table';
import type { Host } from '../../system/host';
import { isWithin, realOrSame } from '../../system/paths';
import { asStrings, dig } from '../../system/values';
import {
  foundAs,
  loads,
  missed,
  offIn,
  otherRoot,
  xmlEntry,
  type Agent,
  type AgentEnvironment,
} from '../agent';
import { readAs, type Leniency } from '../leniency';
import type { SettingsFile } from '../settings-files';

const agent = 'gemini';
const DISABLED = ['skills', 'disabled'];

const LENIENCY: Leniency = {
  needs: ['name', 'description'],
  stoppedBy: (flaw) =>
    flaw.code === 'key-separator' && flaw.wide && ['name', 'description'].includes(flaw.key),
  salvages: () => true,
  decodes: (bytes) => bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8'),
};

const fileIn = (folder: string, name = 'settings.json'): SettingsFile => ({
  agent,
  path: path.join(folder, name),
  format: 'json-with-comments',
  fault: (table) =>
    Array.isArray(dig(table, ...DISABLED) ?? []) ? undefined : 'skills.disabled must be a list',
});
const userSettings = (host: Host): SettingsFile => fileIn(toolHome(host, agent));

/** The longest rule that covers the open folder decides. */
function isTrusted({ host, chain: [open], files }: AgentEnvironment): boolean {
  if (open === undefined) return false;
  if (
    host.env.GEMINI_CLI_TRUST_WORKSPACE === 'true' ||
    dig(files.read(userSettings(host)), 'security', 'folderTrust', 'enabled') === false
  )
    return true;
  const [, level] =
    Object.entries(files.read(fileIn(toolHome(host, agent), 'trustedFolders.json')))
      .filter(([folder, rule]) =>
        isWithin(realOrSame(rule === 'TRUST_PARENT' ? path.dirname(folder) : folder), open),
      )
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
}

export const gemini: Agent = {
  id: agent,
  applies: 'applies-after-restart',
  switchesByName: true,
  switchKeys: DISABLED,
  workspaceRoot: '.gemini/skills',

  reads: (skill) => readAs(agent, skill, LENIENCY),

  rules(environment) {
    const {
      host,
      chain: [open],
      files,
    } = environment;
    const trusted = isTrusted(environment);
    const user = userSettings(host);
    const layers = [user, ...(open && trusted ? [fileIn(path.join(open, '.gemini'))] : [])].map((file) => ({
      file: file.path,
      allOff: dig(files.read(file), 'skills', 'enabled') === false,
      disabled: new Set(asStrings(dig(files.read(file), ...DISABLED)).map((name) => name.toLowerCase())),
    }));
    // Strongest first. Gemini reads no parent folders, and its own variable moves `.agents` too.
    const roots = [open, path.dirname(toolHome(host, agent))].flatMap((folder) =>
      ['.agents', '.gemini'].map((tool) => folder && path.join(folder, tool, 'skills')),
    );

    return {
      locate(skill, location) {
        const { root, depth } = location;
        const rank = root.plugin?.agent === agent ? roots.length : roots.lastIndexOf(root.path);
        if (rank === -1) return otherRoot(agent, host, location);
        if (skill.kind !== 'folder') return missed({ code: 'agent-needs-folder', agent });
        if (root.scope === 'workspace' && !trusted) return missed({ code: 'agent-untrusted', agent });
        if (depth > 1) return missed({ code: 'agent-too-deep', agent });
        const [folder = ''] = foldersOf(location);
        return folder.startsWith('.')
          ? missed({ code: 'agent-skips-folder', agent, folder })
          : foundAs(skill.head.name.replace(/[:\\/<>*?"|]/g, '-'), rank);
      },
      switchStatus(_, key) {
        const layer = layers.findLast(({ allOff, disabled }) => allOff || disabled.has(key.toLowerCase()));
        return layer ? offIn(agent, host, layer.file, layer.file !== user.path) : loads(agent);
      },
      catalogEntry: xmlEntry,
    };
  },

  stageSwitches({ host, files }, on, off) {
    const wanted = new Set(on.map(({ key }) => key.toLowerCase()));
    files.editJson(userSettings(host), 'skills', (json) => {
      json.addItems(DISABLED, [...new Set(off.map(({ key }) => key))]);
      json.removeItems(DISABLED, (name) => wanted.has(name.toLowerCase()));
    });
  },

  serverSection: 'mcpServers',
  mcpEntry: ({ host }) => ({
    file: userSettings(host),
    value: (server) => ({ ...server }),
  }),
};
