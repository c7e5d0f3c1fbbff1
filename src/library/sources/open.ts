import fs from 'node:fs';
import { SKILL_FILE } from '../../contract/layout';
import { SKILL_FILE_LIMIT } from '../../skill/head';
import { folderTree } from './folder';
import { gitTree } from './git';
import type { SourceSpec } from './source';
import type { Fetching, Tree } from './tree';

async function fileTree(url: string, fetching: Fetching): Promise<Tree> {
  const { download } = await import('./download');
  const bytes = fs.readFileSync(await download(fetching, url, { limit: SKILL_FILE_LIMIT }));
  return {
    entries: [{ path: SKILL_FILE, type: 'file', size: bytes.length, executable: false }],
    read: async (wanted, take) => wanted.forEach((entry) => take(entry, bytes)),
  };
}

export async function openTree(source: SourceSpec, fetching: Fetching): Promise<Tree> {
  switch (source.kind) {
    case 'folder':
      return folderTree(source.path, fetching.signal);
    case 'zip':
      return (await import('./zip')).zipTree(source.path, fetching.signal);
    case 'github':
      return (await import('./github')).githubTree(source, fetching);
    case 'git':
      return gitTree(source.url, source.ref, fetching);
    case 'file':
      return fileTree(source.url, fetching);
  }
}
