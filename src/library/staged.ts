import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { placeStep, type PlaceStep } from '../changes/plan';
import { SKILL_FILE } from '../contract/layout';
import type { Review } from '../contract/library';
import { Failure } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { normalise } from '../contract/text';
import { privateFilesOf } from '../skill/private-files';
import { RESOURCE_LIMIT } from '../skill/resources';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isPresent, textOf } from '../system/read';
import { copyExactly } from '../system/write';
import { differingFiles, hashFolder, type Hashes, type Installed } from './manifest';
import { isExecutable } from './sources/tree';
import { foldersAbove, type Unpacked } from './unpack';

/** A skill that is unpacked and waits for the user's word. */
export interface Staged {
  review: Review;
  unpacked: Unpacked;
  destination: string;
  /** What was at the destination when the user was shown the review. */
  found?: Hashes;
}

type Origin = Pick<Review, 'name' | 'source' | 'path' | 'commit'>;

const hashesAt = (folder: string): Hashes | undefined => (isPresent(folder) ? hashFolder(folder) : undefined);

export const executablesOf = ({ files }: Unpacked): string[] =>
  files.filter(({ executable }) => executable).map((file) => file.path);

/** `compare` is asked only if something is at the destination. */
export function stage(
  host: Host,
  origin: Origin,
  destination: string,
  unpacked: Unpacked,
  compare: (found: Hashes) => Pick<Review, 'status' | 'localChanges'>,
): Staged {
  const { refusal, files, leftOut, findings } = unpacked;
  const found = refusal ? undefined : hashesAt(destination);
  const { status, localChanges } = found
    ? compare(found)
    : { status: refusal ? ('refused' as const) : ('new' as const), localChanges: [] };
  const review = {
    id: abbreviate(destination, host.userHome),
    ...origin,
    status,
    refusal,
    files,
    leftOut,
    findings,
    localChanges,
  };
  return { review, unpacked, destination, found };
}

/** Each file that would change, as it is now and as it would be. */
export function changesOf({ unpacked, destination, found = {} }: Staged): TextChange[] {
  const isPrivate = privateFilesOf({ path: path.join(destination, SKILL_FILE), kind: 'folder' });
  const textIn = (folder: string, hashes: Hashes, file: string): string => {
    const stats =
      Object.hasOwn(hashes, file) && fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false });
    if (!stats) return '';
    // What a source brings is always shown, since the user must be able to read what they install.
    const isShown = folder !== destination || !isPrivate(file);
    const text =
      isShown && stats.isFile() && stats.size <= RESOURCE_LIMIT
        ? textOf(fs.readFileSync(path.join(folder, file)))
        : undefined;
    return normalise(text ?? `[${stats.size} bytes]\n`);
  };
  return differingFiles(found, unpacked.hashes).map((file) => ({
    path: file,
    before: textIn(destination, found, file),
    after: textIn(unpacked.folder, unpacked.hashes, file),
  }));
}

/** What the user made private stays so, and so does a script that they made executable. */
function keepLocalModes(old: string, next: string, files: Review['files']): void {
  const folders = new Set(files.flatMap((file) => foldersAbove(file.path)));
  for (const file of [...files.map((each) => each.path), ...folders]) {
    if (!isPresent(path.join(old, file))) continue;
    const before = fs.lstatSync(path.join(old, file));
    const { mode } = fs.statSync(path.join(next, file));
    if (before.isSymbolicLink()) continue;
    const readAndWrite = mode & (before.mode | 0o600) & 0o666;
    const execute = isExecutable(mode | before.mode) ? (readAndWrite & 0o444) >> 2 : 0;
    fs.chmodSync(path.join(next, file), readAndWrite | execute);
  }
}

/** The step that puts a skill in its place, and its manifest entry. Throws if that place is no longer as it was reviewed. */
export function stepFor(
  host: Host,
  { review, unpacked, destination, found }: Staged,
): { step: PlaceStep; installed: Installed } {
  if (!isDeepStrictEqual(hashesAt(destination), found))
    throw new Failure({ code: 'changed-on-disk', path: review.id });
  const { name, source, commit, files, status } = review;
  const fill = (place: string): void => {
    copyExactly(unpacked.folder, place);
    if (found && status !== 'taken') keepLocalModes(destination, place, files);
  };
  const time = host.now().toISOString();
  return {
    step: placeStep(destination, { puts: { kind: 'folder', fill }, skill: destination, name }),
    installed: {
      name,
      source,
      path: review.path,
      commit,
      time,
      files: unpacked.hashes,
      executable: executablesOf(unpacked),
    },
  };
}
