import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { Failure, messageOf } from '../../contract/notes';
import { textOf } from '../../system/read';
import { addEntry, isExecutable, type Entry, type Tree } from './tree';

const FILE_TYPE = 0o170000;
const TYPES: Partial<Record<number, Entry['type']>> = { 0: 'file', 0o100000: 'file', 0o120000: 'link' };

/** Goes through the archive's directory. yauzl stops a file that is longer than the directory says. */
async function eachEntry(
  file: string,
  signal: AbortSignal,
  visit: (entry: Entry, read: () => Promise<Buffer>) => unknown,
): Promise<void> {
  let zip: yauzl.ZipFile | undefined;
  try {
    const opened = (zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false }));
    for await (const item of opened.eachEntry()) {
      signal.throwIfAborted();
      // macOS writes UTF-8 names without saying so.
      const path = (
        textOf(item.fileNameRaw) ??
        yauzl.getFileNameLowLevel(item.generalPurposeBitFlag, item.fileNameRaw, item.extraFields, true)
      ).replaceAll('\\', '/');
      const mode = item.externalFileAttributes >>> 16;
      if (path.endsWith('/') || /^__MACOSX\/|(?:^|\/)\.git\//.test(path)) continue;
      const entry = {
        path: path.replace(/^\.\//, ''),
        type: TYPES[mode & FILE_TYPE] ?? 'special',
        size: item.uncompressedSize,
        executable: isExecutable(mode),
        // An archive made on Windows has no permissions.
        mode: mode & 0o777 || undefined,
      };
      await visit(entry, async () => buffer(await opened.openReadStreamPromise(item)));
    }
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof Failure || (error instanceof Error && 'syscall' in error)
      ? error
      : new Failure({ code: 'archive-broken', detail: messageOf(error) });
  } finally {
    zip?.close();
  }
}

export async function zipTree(file: string, signal: AbortSignal): Promise<Tree> {
  const entries: Entry[] = [];
  await eachEntry(file, signal, (entry) => addEntry(entries, entry));
  const read: Tree['read'] = (wanted, take) => {
    const byPath = new Map(wanted.map((entry) => [entry.path, entry]));
    return eachEntry(file, signal, async ({ path, size }, bytes) => {
      const entry = byPath.get(path);
      if (entry?.size === size) take(entry, await bytes());
    });
  };
  return { entries, read };
}
