import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { normalise } from '../contract/text';
import type { Host } from '../system/host';
import { abbreviate, isWithin, withSlashes } from '../system/paths';
import { isFolder, textOf } from '../system/read';
import { readRecord, recordText } from '../system/records';
import { writeAtomically } from '../system/write';

export const installedSchema = z.object({
  name: z.string(),
  source: z.string(),
  /** The skill's folder in the source. */
  path: z.string(),
  commit: z.optional(z.string()),
  time: z.string(),
  /** By file, its hash as it was installed. */
  files: z.record(z.string(), z.string()),
  executable: z.array(z.string()),
});

const manifestSchema = z.object({ version: z.literal(1), skills: z.record(z.string(), installedSchema) });

export type Installed = z.infer<typeof installedSchema>;
export type Manifest = z.infer<typeof manifestSchema>;
export type Hashes = Installed['files'];

const skillsFolder = (host: Host): string => path.join(host.home, 'skills');
const manifestFile = (host: Host): string => path.join(skillsFolder(host), '.manifest.json');

export const readManifest = (host: Host): Manifest =>
  readRecord(manifestFile(host), manifestSchema) ?? { version: 1, skills: {} };
export const writeManifest = (host: Host, manifest: Manifest): void =>
  writeAtomically(manifestFile(host), recordText(manifest));

/** Relative for a skill in the home, so that the home can be moved; otherwise the skill's id. */
export const manifestKey = (host: Host, folder: string): string =>
  isWithin(skillsFolder(host), folder)
    ? withSlashes(path.relative(skillsFolder(host), folder))
    : abbreviate(folder, host.userHome);

/** Text is hashed with LF line ends, since a checkout may turn them into CRLF without anyone editing. */
export function hashOf(bytes: Buffer): string {
  const text = textOf(bytes);
  return hash('sha256', text === undefined ? bytes : normalise(text));
}

/** What systems leave in folders by themselves is nobody's work. */
export const isLitter = (file: string): boolean =>
  /(?:^|\/)(?:\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__\/.*)$/.test(file);

/** Everything in a folder as it is now. What is not a regular file counts too, without being read. */
export function hashFolder(folder: string, prefix = ''): Hashes {
  const entries = isFolder(folder) ? fs.readdirSync(path.join(folder, prefix), { withFileTypes: true }) : [];
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const file = prefix + entry.name;
      if (entry.isDirectory()) return Object.entries(hashFolder(folder, `${file}/`));
      return isLitter(file)
        ? []
        : [[file, entry.isFile() ? hashOf(fs.readFileSync(path.join(folder, file))) : 'not a file']];
    }),
  );
}

export const differingFiles = (a: Hashes, b: Hashes): string[] =>
  Object.keys({ ...a, ...b })
    .filter((file) => a[file] !== b[file])
    .sort();
