import fs from 'node:fs';
import { Parser, type ReadEntry } from 'tar';
import { Failure, messageOf } from '../../contract/notes';
import { MIB } from '../../system/read';
import { download, type Download } from './download';
import type { GitHubSource } from './source';
import { addEntry, isExecutable, type Entry, type Fetching, type Tree } from './tree';

const API = 'https://api.github.com';
const ARCHIVE_LIMIT = 512 * MIB;
const UNPACKED_LIMIT = 4096 * MIB;
const REF_DEPTH = 4;
const TYPES: Partial<Record<string, Entry['type']>> = {
  File: 'file',
  OldFile: 'file',
  SymbolicLink: 'link',
  Link: 'link',
};

function callApi(
  fetching: Fetching,
  repository: string,
  route: string,
  accept: string,
  limit: number,
): Promise<string> {
  const { env, now } = fetching.host;
  const token = env.GITHUB_TOKEN?.trim();
  const explain: Download['explain'] = ({ statusCode, headers }) => {
    if (statusCode === 401) return new Failure({ code: 'github-bad-token' });
    if (statusCode === 404 || statusCode === 422)
      return new Failure({ code: 'github-not-found', repository });
    if (statusCode !== 429 && headers['x-ratelimit-remaining'] !== '0' && !headers['retry-after'])
      return undefined;
    const seconds = Number(
      headers['retry-after'] ?? Number(headers['x-ratelimit-reset']) - now().getTime() / 1000,
    );
    return new Failure({
      code: 'github-rate-limit',
      minutes: Math.max(1, Math.ceil(seconds / 60) || 1),
      hasToken: Boolean(token),
    });
  };
  const headers = {
    accept,
    'x-github-api-version': '2022-11-28',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return download(fetching, `${API}/repos/${repository}/${route}`, { limit, headers, explain });
}

async function resolveCommit(
  fetching: Fetching,
  { repository, ref = 'HEAD', within, refAndPath }: GitHubSource,
): Promise<{ commit: string; within?: string }> {
  const parts = refAndPath?.split('/') ?? [];
  const guesses = refAndPath
    ? parts
        .slice(0, REF_DEPTH)
        .map((_, end) => [parts.slice(0, end + 1).join('/'), parts.slice(end + 1).join('/')])
    : [[ref, within]];
  for (const [guess = '', rest] of guesses) {
    try {
      const commit = fs
        .readFileSync(
          await callApi(
            fetching,
            repository,
            `commits/${encodeURIComponent(guess)}`,
            'application/vnd.github.sha',
            MIB,
          ),
          'utf8',
        )
        .trim();
      if (/^[\da-f]{40,64}$/.test(commit)) return { commit, within: rest };
    } catch (error) {
      if (!(error instanceof Failure && error.note.code === 'github-not-found')) throw error;
    }
  }
  throw new Failure({ code: 'github-not-found', repository });
}

/** Goes through the archive once. `visit` may return a function that wants the entry's bytes. */
async function eachEntry(
  archive: string,
  signal: AbortSignal,
  visit: (path: string, entry: ReadEntry) => ((bytes: Buffer) => void) | undefined,
): Promise<void> {
  let failure: unknown;
  const guard = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      failure ??= error;
    }
  };
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      guard(() => {
        // GitHub puts everything in one folder named after the commit.
        const take = visit(entry.path.replace(/^[^/]*\//, ''), entry);
        const chunks: Buffer[] = [];
        if (take)
          entry
            .on('data', (chunk) => chunks.push(chunk))
            .on('end', () => guard(() => take(Buffer.concat(chunks))));
      });
      entry.resume();
    },
  });
  parser.on(
    'error',
    (error) => (failure ??= new Failure({ code: 'archive-broken', detail: messageOf(error) })),
  );
  for await (const chunk of fs.createReadStream(archive, { signal }) as AsyncIterable<Buffer>) {
    parser.write(chunk);
    if (failure) throw failure;
  }
  parser.end();
  if (failure) throw failure;
}

/** Two requests, whatever the size: one for the commit and one for its archive. */
export async function githubTree(source: GitHubSource, fetching: Fetching): Promise<Tree> {
  const { commit, within } = await resolveCommit(fetching, source);
  const archive = await callApi(
    fetching,
    source.repository,
    `tarball/${commit}`,
    'application/vnd.github+json',
    ARCHIVE_LIMIT,
  );
  const entries: Entry[] = [];
  let unpacked = 0;
  await eachEntry(archive, fetching.signal, (path, { type, size, mode = 0 }) => {
    if (type !== 'Directory')
      addEntry(entries, { path, type: TYPES[type] ?? 'special', size, executable: isExecutable(mode) });
    if ((unpacked += size) > UNPACKED_LIMIT) throw new Failure({ code: 'source-too-large', limit: '4 GiB' });
    if (path !== '.gitmodules' || size > MIB) return undefined;
    // In an archive a submodule is only an empty folder.
    return (bytes) => {
      for (const [, module = ''] of bytes.toString().matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*)/gm)) {
        addEntry(entries, { path: module.trim(), type: 'submodule', size: 0, executable: false });
      }
    };
  });
  const read: Tree['read'] = (wanted, take) => {
    const byPath = new Map(wanted.map((entry) => [entry.path, entry]));
    return eachEntry(archive, fetching.signal, (path, { size }) => {
      const entry = byPath.get(path);
      return entry?.size === size ? (bytes) => take(entry, bytes) : undefined;
    });
  };
  return { entries, commit, within, read };
}
