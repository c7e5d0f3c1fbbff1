import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Core } from '../catalog/core';
import type { Catalog, Skill } from '../catalog/types';
import { worstLevel, wouldOverwrite, type Progress, type Review } from '../contract/library';
import { Failure, noteOf, type Note } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { RESOURCE_LIMIT } from '../skill/resources';
import { abbreviate, isWithin, realOrSame } from '../system/paths';
import { isFolder, isPresent, normalise, textOf } from '../system/read';
import { groupBy } from '../system/values';
import {
  differingFiles,
  hashFolder,
  manifestKey,
  readManifest,
  type Hashes,
  type Installed,
} from './manifest';
import { isLink, placeFor } from './places';
import type { Network } from './sources/download';
import { openTree } from './sources/open';
import { parseSource, type SourceSpec } from './sources/source';
import { isExecutable, type Fetching, type Tree } from './sources/tree';
import { transact } from './transaction';
import { copyExactly } from './trash';
import { findCandidates, unpack, type Offered, type Unpacked } from './unpack';
import { SKILL_FILE } from '../contract/layout';

export interface OpenSource {
  spec: SourceSpec;
  tree: Tree;
  candidates: Offered[];
}

export interface Consent {
  overwrite: boolean;
  acceptCaution: boolean;
}

interface Staged {
  review: Review;
  unpacked: Unpacked;
  destination: string;
  /** What was at the destination when the user was shown the review. */
  found?: Hashes;
}

const contentsOf = (folder: string): Hashes | undefined =>
  isPresent(folder) ? hashFolder(folder) : undefined;

/** Why a reviewed skill may not be written, given what the user has agreed to. */
export function objectionTo(review: Review, { overwrite, acceptCaution }: Consent): Note | undefined {
  const { id, name, status, refusal, findings, localChanges } = review;
  if (refusal) return refusal;
  if (worstLevel(findings) === 'dangerous') return { code: 'blocked-dangerous', name };
  if (wouldOverwrite(review) && !overwrite)
    return status === 'taken'
      ? { code: 'place-taken', id }
      : { code: 'has-local-changes', name, files: localChanges.slice(0, 10) };
  return worstLevel(findings) === 'caution' && !acceptCaution ? { code: 'needs-force', name } : undefined;
}

/** One install or update: fetched and staged in a scratch folder, reviewed, and only then written. */
export class Job {
  private readonly stop = new AbortController();
  private readonly fetching: Fetching;
  private scratchRoot?: string;
  private staged: Staged[] = [];
  private action: 'install' | 'update' = 'install';

  constructor(
    private readonly core: Core,
    progress: (progress: Progress) => void,
    network?: Network,
  ) {
    const scratch = (): string => {
      this.stop.signal.throwIfAborted();
      this.scratchRoot ??= fs.mkdtempSync(path.join(os.tmpdir(), 'skillcase-job-'));
      return fs.mkdtempSync(this.scratchRoot + path.sep);
    };
    this.fetching = { host: core.host, signal: this.stop.signal, scratch, progress, network };
  }

  /** Cancels what is running and leaves nothing behind. */
  close(): void {
    this.stop.abort();
    if (this.scratchRoot) fs.rmSync(this.scratchRoot, { recursive: true, force: true, maxRetries: 5 });
  }

  async open(typed: string, cwd: string): Promise<OpenSource> {
    const source = await this.fetch(parseSource(typed, cwd, this.core.host.userHome));
    const { skill } = source.spec;
    const candidates = source.candidates.filter(
      (candidate) => skill === undefined || isCalled(candidate, skill),
    );
    if (candidates.length > 0) return { ...source, candidates };
    throw new Failure(
      skill === undefined
        ? { code: 'source-empty' }
        : { code: 'unknown-skill', ref: skill, near: source.candidates.slice(0, 5).map(({ name }) => name) },
    );
  }

  async reviewInstall(
    source: OpenSource,
    choices: { path: string; name?: string }[],
    catalog: Catalog,
    intoWorkspace: boolean,
  ): Promise<Review[]> {
    const byPath = new Map(source.candidates.map((skill) => [skill.path, skill]));
    const chosen = choices.map(({ path: folder, name }) => {
      const skill = byPath.get(folder);
      if (!skill) throw new Failure({ code: 'expired' });
      if (source.spec.kind === 'file' && !name) throw new Failure({ code: 'name-needed' });
      return { skill, name: name?.trim().replace(/\s+/g, ' ') || skill.name };
    });
    const unpacked = await unpack(source.tree, chosen, this.fetching);
    const places = new Set<string>();
    const manifest = readManifest(this.core.host);
    this.staged = chosen.map(({ skill, name }, index) => {
      const destination = placeFor(this.core.host, catalog, name, intoWorkspace);
      const [from, to] = [
        source.tree.folder && path.join(source.tree.folder, skill.path),
        realOrSame(destination),
      ];
      const obstacles: [applies: unknown, Note][] = [
        [from && (isWithin(from, to) || isWithin(to, from)), { code: 'same-folder' }],
        [places.has(destination.toLowerCase()), { code: 'same-destination' }],
        // A folder of other things, such as a category of skills, is not a copy to replace.
        [
          isFolder(destination) &&
            !isPresent(path.join(destination, SKILL_FILE)) &&
            fs.readdirSync(destination).length > 0,
          { code: 'name-taken', id: abbreviate(destination, this.core.host.userHome) },
        ],
      ];
      const refusal = obstacles.find(([applies]) => applies)?.[1];
      places.add(destination.toLowerCase());
      const staged = this.stage(source, skill.path, name, destination, {
        ...unpacked[index]!,
        ...(refusal && { refusal }),
      });
      // The same text from another source, or with other modes, is still something to record.
      const earlier = manifest.skills[manifestKey(this.core.host, destination)];
      const origin = [source.spec.label, skill.path, executablesOf(staged.review.files)];
      if (
        earlier &&
        staged.review.status === 'current' &&
        !isDeepStrictEqual([earlier.source, earlier.path, earlier.executable], origin)
      )
        staged.review.status = 'update';
      return staged;
    });
    return this.reviews('install');
  }

  /** Fetches each source once. One that fails is reported, and the others go on. */
  async reviewUpdates(skills: Skill[]): Promise<Review[]> {
    const { host } = this.core;
    const manifest = readManifest(host);
    const entries = skills.map(({ name, real }) => {
      const installed = manifest.skills[manifestKey(host, real)];
      if (!installed) throw new Failure({ code: 'not-installed', name });
      return { installed, real };
    });
    this.staged = [];
    for (const [label, group] of groupBy(entries, ({ installed }) => installed.source)) {
      const refuse = (refusal: Note, { installed, real }: (typeof entries)[number]): void => {
        const nothing = { folder: '', refusal, files: [], hashes: {}, findings: [] };
        this.staged.push(this.stage({ spec: { label } }, installed.path, installed.name, real, nothing));
      };
      try {
        const source = await this.fetch(
          parseSource(label, host.userHome, host.userHome),
          new Set(group.map(({ installed }) => installed.path)),
        );
        const byPath = new Map(source.candidates.map((skill) => [skill.path, skill]));
        const present = group.filter(({ installed }) => byPath.has(installed.path));
        // It keeps its name whatever the source now calls it, since other agents' switches go by name.
        const unpacked = await unpack(
          source.tree,
          present.map(({ installed }) => ({ skill: byPath.get(installed.path)!, name: installed.name })),
          this.fetching,
        );
        present.forEach(({ installed, real }, index) =>
          this.staged.push(
            this.stage(source, installed.path, installed.name, real, unpacked[index]!, installed),
          ),
        );
        for (const entry of group.filter(({ installed }) => !byPath.has(installed.path)))
          refuse({ code: 'gone-from-source' }, entry);
      } catch (error) {
        this.stop.signal.throwIfAborted();
        for (const entry of group) refuse(noteOf(error), entry);
      }
    }
    return this.reviews('update');
  }

  /** Each file that would change, as it is now and as it would be. */
  changes(id: string): TextChange[] {
    const staged = this.staged.find(({ review }) => review.id === id && !review.refusal);
    if (!staged) throw new Failure({ code: 'expired' });
    const { unpacked, destination, found = {} } = staged;
    const textIn = (folder: string, file: string): string => {
      const stats = fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false });
      const text =
        stats?.isFile() && stats.size <= RESOURCE_LIMIT
          ? textOf(fs.readFileSync(path.join(folder, file)))
          : undefined;
      return stats ? normalise(text ?? `[${stats.size} bytes]\n`) : '';
    };
    return differingFiles(found, unpacked.hashes).map((file) => ({
      path: file,
      before: file in found ? textIn(destination, file) : '',
      after: file in unpacked.hashes ? textIn(unpacked.folder, file) : '',
    }));
  }

  /** Writes these skills, all or none. Consent is checked here, so that no interface can forget to. */
  async apply(ids: string[], consent: Consent): Promise<void> {
    const { host } = this.core;
    const wanted = new Set(ids);
    const chosen = this.staged.filter(
      ({ review }) => review.status !== 'current' && wanted.delete(review.id),
    );
    const detail = [...new Set(chosen.map(({ review }) => review.source))].join(', ');
    await transact(host, { action: this.action, detail }, () =>
      chosen.map(({ review, unpacked, destination, found }) => {
        const objection = objectionTo(review, consent);
        if (objection) throw new Failure(objection);
        if (!isDeepStrictEqual(contentsOf(destination), found))
          throw new Failure({ code: 'changed-on-disk', path: review.id });
        const { name, source, path: folder, commit, files } = review;
        const installed = {
          name,
          source,
          path: folder,
          commit,
          time: host.now().toISOString(),
          files: unpacked.hashes,
          executable: executablesOf(files),
        };
        const create = (place: string): void => {
          copyExactly(unpacked.folder, place);
          // A script that the user made executable stays so.
          for (const file of this.action === 'update' ? files.filter((each) => found?.[each.path]) : []) {
            if (isExecutable(fs.lstatSync(path.join(destination, file.path)).mode))
              fs.chmodSync(path.join(place, file.path), 0o755);
          }
        };
        return { destination, installed, create };
      }),
    );
    this.core.diskChanged();
  }

  private async fetch(spec: SourceSpec, only?: Set<string>): Promise<OpenSource> {
    const tree = await openTree(spec, this.fetching);
    const topName = path.posix
      .basename(spec.label.replaceAll('\\', '/').replace(/#.*/, ''))
      .replace(/\.(?:git|zip|skill|md)$/i, '');
    return { spec, tree, candidates: await findCandidates(tree, topName, only) };
  }

  private stage(
    source: { spec: { label: string }; tree?: Tree },
    folder: string,
    name: string,
    destination: string,
    unpacked: Unpacked,
    installed?: Installed,
  ): Staged {
    const { refusal, files, findings, hashes } = unpacked;
    const found = refusal ? undefined : contentsOf(destination);
    const localChanges = installed && found ? differingFiles(installed.files, found) : [];
    const statusOf = (): Review['status'] => {
      if (refusal) return 'refused';
      if (!found) return 'new';
      if (!installed)
        return differingFiles(found, hashes).length > 0 || isLink(destination) ? 'taken' : 'current';
      if (isDeepStrictEqual([installed.files, installed.executable], [hashes, executablesOf(files)]))
        return 'current';
      return localChanges.length > 0 ? 'edited' : 'update';
    };
    const id = abbreviate(destination, this.core.host.userHome);
    const review = {
      id,
      name,
      path: folder,
      source: source.spec.label,
      commit: source.tree?.commit,
      status: statusOf(),
      refusal,
      files,
      findings,
      localChanges,
    };
    return { review, unpacked, destination, found };
  }

  private reviews(action: Job['action']): Review[] {
    this.action = action;
    return this.staged.map(({ review }) => review);
  }
}

const executablesOf = (files: Review['files']): string[] =>
  files.filter(({ executable }) => executable).map((file) => file.path);

export const isCalled = ({ name, path: folder }: Offered, ref: string): boolean =>
  [name, folder, path.posix.basename(folder)].includes(ref);

/** The listed skills that Skillcase installed. */
export function installedAmong({ host }: Core, skills: Skill[]): Skill[] {
  const manifest = readManifest(host);
  return skills.filter(({ real }) => Object.hasOwn(manifest.skills, manifestKey(host, real)));
}
