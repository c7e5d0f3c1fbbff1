import path from 'node:path';
import type { Problem } from '../contract/notes';
import type { Scope } from '../contract/skills';
import { complaintOf, parseTable, type Syntax } from '../system/formats';
import type { Host } from '../system/host';
import { isWithin, realOrSame, withSlashes } from '../system/paths';
import { isFolder, readTextIfPresent } from '../system/read';
import { asArray, asString, asStrings, asTable, dig, type Table } from '../system/values';
import type { Disk } from './disk';
import type { Plugin, Root } from './found';
import { toolHome } from './root-table';

interface Search {
  host: Host;
  disk: Disk;
  /** The open folder and its parents in the repository. */
  chain: string[];
  trusted: boolean;
  problems: Problem[];
}

function read({ disk, problems }: Search, file: string, format: Syntax = 'json'): Table {
  disk.observe(file);
  try {
    return parseTable(readTextIfPresent(file) ?? '', format);
  } catch (error) {
    problems.push({ code: 'plugins-unreadable', detail: complaintOf(error), path: file });
    return {};
  }
}

function subfolders({ disk }: Search, folder: string): string[] {
  const real = disk.follow(folder)?.real;
  return (real ? disk.list(real).names : []).filter((name) => isFolder(path.join(folder, name)));
}

function rootsOf(search: Search, plugin: Plugin, skillFolders: string[], scope: Scope = 'home'): Root[] {
  const folder = realOrSame(plugin.folder);
  const stableFolder = plugin.stableFolder === plugin.folder ? folder : realOrSame(plugin.stableFolder);
  const placed = { ...plugin, folder, stableFolder };
  return [...new Set(skillFolders.map((below) => path.resolve(folder, below)))]
    .filter((root) => isWithin(folder, root))
    .map((root) => ({
      path: root,
      source: 'plugin',
      scope,
      holds: 'skills',
      trusted: scope === 'home' || search.trusted,
      mayBeSkill: true,
      plugin: placed,
    }));
}

/** The project files that Claude Code applies in `chain[0]`, weakest first. */
export function claudeProjectSettings(chain: string[]): string[] {
  const [open, top] = [chain[0], chain.at(-1)];
  if (!open || !top) return [];
  const local = '.claude/settings.local.json';
  return [
    ...new Set([path.join(open, '.claude/settings.json'), path.join(top, local), path.join(open, local)]),
  ];
}

function claudePlugins(search: Search): Root[] {
  const home = toolHome(search.host, 'claude');
  const installed = Object.entries(
    asTable(read(search, path.join(home, 'plugins/installed_plugins.json')).plugins),
  );
  if (installed.length === 0) return [];
  const markets = read(search, path.join(home, 'plugins/known_marketplaces.json'));
  const enabledIn = (file: string): Table => asTable(read(search, file).enabledPlugins);
  const forUser = enabledIn(path.join(home, 'settings.json'));
  const forProject = claudeProjectSettings(search.chain).reduce<Table>(
    (all, file) => ({ ...all, ...enabledIn(file) }),
    {},
  );

  return installed.flatMap(([key, installs]) => {
    // A repository that the user has not added may not hide their plugins.
    const hidden = forProject[key] === false && search.trusted;
    if (hidden || (forUser[key] !== true && forProject[key] !== true)) return [];
    const records = [installs].flat();
    const record =
      records.find((install) =>
        search.chain.includes(realOrSame(asString(dig(install, 'projectPath')) ?? home)),
      ) ??
      records.find((install) => dig(install, 'projectPath') === undefined) ??
      records[0];
    const cached = asString(dig(record, 'installPath'));
    if (!cached) return [];

    const [name = key, market = ''] = key.split('@');
    const marketFolder = asString(dig(markets, market, 'installLocation'));
    const listed =
      marketFolder && read(search, path.join(marketFolder, '.claude-plugin/marketplace.json')).plugins;
    const listing = asArray(listed).find((entry) => dig(entry, 'name') === name);
    const source = asString(dig(listing, 'source'));
    // A plugin of a local marketplace is read where it lies, not from the cache.
    const isLocal = marketFolder && source && dig(markets, market, 'source', 'source') === 'directory';
    const folder = isLocal ? path.resolve(marketFolder, source) : cached;
    const stableFolder = isLocal ? folder : path.join(home, 'plugins/cache', market, name);
    const manifest = read(search, path.join(folder, '.claude-plugin/plugin.json'));
    const chosen = asStrings(dig(listing, 'skills'));
    const skillFolders = [...(chosen.length > 0 ? chosen : ['skills']), ...asStrings(manifest.skills)];
    const scope = forUser[key] === true ? 'home' : 'workspace';
    return rootsOf(search, { agent: 'claude', name, folder, stableFolder }, skillFolders, scope);
  });
}

function codexPlugins(search: Search): Root[] {
  const home = toolHome(search.host, 'codex');
  return Object.entries(asTable(read(search, path.join(home, 'config.toml'), 'toml').plugins)).flatMap(
    ([key, entry]) => {
      const [name = key, market = ''] = key.split('@');
      const stableFolder = path.join(home, 'plugins/cache', market, name);
      const versions = subfolders(search, stableFolder).sort((a, b) =>
        a.localeCompare(b, 'en', { numeric: true }),
      );
      const version = versions.includes('local') ? 'local' : versions.at(-1);
      if (dig(entry, 'enabled') === false || !version) return [];
      const folder = path.join(stableFolder, version);
      const chosen = ['.codex-plugin', '.claude-plugin']
        .map((manifest) => asStrings(read(search, path.join(folder, manifest, 'plugin.json')).skills))
        .find((folders) => folders.length > 0);
      return rootsOf(search, { agent: 'codex', name, folder, stableFolder }, chosen ?? ['skills']);
    },
  );
}

/** Gemini's rules are folders, with `!` for off and a final `*` for subfolders. The last that applies wins. */
function isExtensionOn(rules: string[], folder: string): boolean {
  const here = `/${withSlashes(folder)}/`.replace(/^\/+|\/+$/g, '/');
  const applies = (rule: string): boolean =>
    rule.endsWith('*') ? here.startsWith(rule.slice(0, -1)) : here === rule;
  return !rules.findLast((rule) => applies(rule.replace(/^!/, '')))?.startsWith('!');
}

function geminiExtensions(search: Search): Root[] {
  const extensions = path.join(toolHome(search.host, 'gemini'), 'extensions');
  const enablement = read(search, path.join(extensions, 'extension-enablement.json'));
  return subfolders(search, extensions).flatMap((entry) => {
    const install = read(search, path.join(extensions, entry, '.gemini-extension-install.json'));
    const folder = (install.type === 'link' && asString(install.source)) || path.join(extensions, entry);
    const name = asString(read(search, path.join(folder, 'gemini-extension.json')).name);
    if (
      !name ||
      !isExtensionOn(asStrings(dig(enablement, name, 'overrides')), search.chain[0] ?? search.host.userHome)
    )
      return [];
    return rootsOf(search, { agent: 'gemini', name, folder, stableFolder: folder }, ['skills']);
  });
}

/** The skill folders of the plugins that each agent has enabled here. */
export const findPluginRoots = (search: Search): Root[] => [
  ...claudePlugins(search),
  ...codexPlugins(search),
  ...geminiExtensions(search),
];
