import fs from 'node:fs/promises';
import path from 'node:path';
import { NEVER_ENTERED, SKILL_FILE } from '../../contract/layout';
import { ignoredBelow, ignoredInRepository } from '../../system/git-ignore';
import { repositoryRoot } from '../../system/paths';
import { isPresent, MIB, readBytes } from '../../system/read';
import { memoise } from '../../system/values';
import { addEntry, isExecutable, type Entry, type Fetching, type Tree } from './tree';

/** A folder's files, less version control, node_modules and virtual environments. Links are listed, never followed. */
export async function folderTree(folder: string, { host, signal }: Fetching): Promise<Tree> {
  const entries: Entry[] = [];
  const visit = async (prefix: string): Promise<void> => {
    signal.throwIfAborted();
    for (const name of (await fs.readdir(path.join(folder, prefix))).sort()) {
      const file = path.join(folder, prefix, name);
      if (NEVER_ENTERED.has(name) || isPresent(path.join(file, 'pyvenv.cfg'))) continue;
      const stats = await fs.lstat(file);
      const type = stats.isFile() ? 'file' : stats.isSymbolicLink() ? 'link' : 'special';
      if (stats.isDirectory()) await visit(`${prefix}${name}/`);
      else
        addEntry(entries, {
          path: prefix + name,
          type,
          size: stats.size,
          executable: isExecutable(stats.mode),
          mode: stats.mode,
        });
    }
  };
  await visit('');
  const read: Tree['read'] = async (wanted, take) => {
    for (const entry of wanted) {
      signal.throwIfAborted();
      const file = path.join(folder, entry.path);
      take(entry, readBytes(file, Math.ceil(entry.size / MIB) * MIB, await fs.lstat(file)));
    }
  };
  const rulesOf = memoise((top: string) => ignoredInRepository(host, top));
  const ignoredIn: Tree['ignoredIn'] = (skillFolder) => {
    const skill = path.join(folder, skillFolder);
    const ownFile = path.join(skill, SKILL_FILE);
    const top = repositoryRoot(skill);
    const around = top ? rulesOf(top) : ignoredBelow(folder);
    // Rules that ignore the whole skill, as for `.claude/`, say nothing about its single files.
    const isIgnored = around(ownFile) ? ignoredBelow(skill) : around;
    return (entry) => {
      const file = path.join(folder, entry.path);
      return file !== ownFile && isIgnored(file);
    };
  };
  return { entries, folder, ignoredIn, read };
}
