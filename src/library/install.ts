import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../catalog/types';
import { SKILL_FILE } from '../contract/layout';
import { Failure, type Note } from '../contract/notes';
import type { Host } from '../system/host';
import { abbreviate, isWithin, realOrSame } from '../system/paths';
import { isFolder, isLink, isPresent } from '../system/read';
import { differingFiles, readManifest } from './manifest';
import { placeFor } from './places';
import type { OpenSource } from './sources/open';
import type { Fetching } from './sources/tree';
import { executablesOf, stage, type Staged } from './staged';
import { unpack, type SourceSkill } from './unpack';

export interface InstallRequest {
  source: OpenSource;
  /** Folders in the source, each perhaps with a name to take. */
  choices: { path: string; name?: string }[];
  catalog: Catalog;
  intoWorkspace: boolean;
}

export const isCalled = ({ name, path: folder }: SourceSkill, ref: string): boolean =>
  [name, folder, path.posix.basename(folder)].includes(ref);

export const notAmong = (candidates: SourceSkill[], ref: string): Failure =>
  new Failure({ code: 'unknown-skill', ref, near: candidates.slice(0, 5).map(({ name }) => name) });

function clashAt(host: Host, destination: string, from: string | undefined): Note | undefined {
  const real = realOrSame(destination);
  if (from && (isWithin(from, real) || isWithin(real, from))) return { code: 'same-folder' };
  // A folder of other things, such as a category of skills, is not a copy to replace.
  const holdsOtherThings =
    isFolder(destination) &&
    !isPresent(path.join(destination, SKILL_FILE)) &&
    fs.readdirSync(destination).length > 0;
  return holdsOtherThings ? { code: 'name-taken', id: abbreviate(destination, host.userHome) } : undefined;
}

export async function stageInstall(
  { source, choices, catalog, intoWorkspace }: InstallRequest,
  fetching: Fetching,
): Promise<Staged[]> {
  const { host } = fetching;
  const { spec, tree, candidates } = source;
  const byPath = new Map(candidates.map((skill) => [skill.path, skill]));
  const chosen = choices.map(({ path: folder, name }) => {
    const skill = byPath.get(folder);
    if (!skill) throw new Failure({ code: 'expired' });
    if (spec.kind === 'file' && !name) throw new Failure({ code: 'name-needed' });
    return { skill, name: name?.trim().replace(/\s+/g, ' ') || skill.name };
  });
  const manifest = readManifest(host);
  const places = new Set<string>();

  return (await unpack(tree, chosen, fetching)).map((unpacked, index) => {
    const { skill, name } = chosen[index]!;
    const destination = placeFor(host, catalog, name, intoWorkspace);
    const obstacle: Note | undefined = places.has(destination.toLowerCase())
      ? { code: 'same-destination' }
      : clashAt(host, destination, tree.folder && path.join(tree.folder, skill.path));
    places.add(destination.toLowerCase());
    const origin = { name, source: spec.label, path: skill.path, commit: tree.commit };
    return stage(
      host,
      origin,
      destination,
      { ...unpacked, refusal: obstacle ?? unpacked.refusal },
      (found) => {
        if (differingFiles(found, unpacked.hashes).length > 0 || isLink(destination))
          return { status: 'taken', localChanges: [] };
        // The same text from another source, or with other modes, is still something to record.
        const earlier = manifest.entryFor(destination);
        const isSame =
          !earlier ||
          isDeepStrictEqual(
            [earlier.source, earlier.path, earlier.executable],
            [spec.label, skill.path, executablesOf(unpacked)],
          );
        return { status: isSame ? 'current' : 'update', localChanges: [] };
      },
    );
  });
}
