import path from 'node:path';
import type { Root } from '../../catalog/found';
import { pluginRoots, readTable, skillsIn, subfolders, type RootSearch } from '../../catalog/root-search';
import { toolHome } from '../../catalog/root-table';
import { asStrings, asTable, dig } from '../../system/values';

/** Where `codex plugin add` puts a Claude Code plugin's commands, rewritten as skills. Seen in a run of 0.177.4. */
const MIGRATED_COMMANDS = '.codex-plugin/migrated-command-skills';

export function codexRoots(search: RootSearch): Root[] {
  const home = toolHome(search.host, 'codex');
  return Object.entries(asTable(readTable(search, path.join(home, 'config.toml'), 'toml').plugins)).flatMap(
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
        .map((manifest) => asStrings(readTable(search, path.join(folder, manifest, 'plugin.json')).skills))
        .find((folders) => folders.length > 0);
      return pluginRoots(
        search,
        { agent: 'codex', name, folder, stableFolder },
        [...(chosen ?? ['skills']), MIGRATED_COMMANDS].map(skillsIn),
      );
    },
  );
}
