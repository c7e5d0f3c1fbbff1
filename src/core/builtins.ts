import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { builtInFolder, readStamp, STAMP_FILE, type BuiltInStamp } from '../catalog/builtin-stamp';
import { commit } from '../changes/commit';
import { removeEmptyFolders } from '../changes/journal';
import { placeStep, planOf } from '../changes/plan';
import type { Host } from '../system/host';
import type { Lock } from '../system/lock';
import { isWithin, lineage, realOrSame, withSlashes } from '../system/paths';
import { recordText } from '../system/records';
import { visitAll, writeAtomically } from '../system/write';

const bundled = new Map(
  Object.entries(
    import.meta.glob<string>('./**/*.md', {
      base: '../../resources/skills',
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  ).map(([file, text]) => [file.replace('./', ''), text]),
);

const digest = (content: string | Buffer): string => hash('sha256', content);

/** Every file below a folder, by its path inside. */
function filesIn(folder: string): Map<string, fs.Stats> {
  const files = new Map<string, fs.Stats>();
  visitAll(folder, (file, stats) => {
    if (!stats.isDirectory()) files.set(withSlashes(path.relative(folder, file)), stats);
  });
  files.delete(STAMP_FILE);
  return files;
}

/**
 * Makes `skills/core` equal to what this build ships. What the user changed or added goes to the trash, as a
 * change. Unpacking is none, since it can always be done again.
 */
export async function restoreBuiltIns(host: Host, lock: Lock): Promise<void> {
  fs.mkdirSync(builtInFolder(host), { recursive: true });
  const folder = realOrSame(builtInFolder(host));
  const unpacked = readStamp(host);
  const files = Object.fromEntries([...bundled].map(([file, text]) => [file, digest(text)]));

  const edited: string[] = [];
  const emptied: string[] = [];
  for (const [file, stats] of filesIn(folder)) {
    const place = path.join(folder, file);
    const actual = stats.isFile() ? digest(fs.readFileSync(place)) : 'not a file';
    if (actual === files[file]) continue;
    if (actual === unpacked?.files[file]) fs.rmSync(place);
    else edited.push(file);
    emptied.push(
      ...lineage(path.dirname(place)).filter((above) => above !== folder && isWithin(folder, above)),
    );
  }
  const steps = edited.map((file) => placeStep(path.join(folder, file), { name: file }));
  if (steps.length > 0) await commit(host, planOf({ action: 'builtins', subjects: edited }, steps), lock);
  removeEmptyFolders(emptied);

  for (const [file, text] of bundled) {
    const place = path.join(folder, file);
    fs.mkdirSync(path.dirname(place), { recursive: true });
    if (!fs.existsSync(place)) fs.writeFileSync(place, text);
  }
  const stamp: BuiltInStamp = { version: 1, build: BUILD_ID, files };
  if (unpacked?.build !== BUILD_ID) writeAtomically(path.join(folder, STAMP_FILE), recordText(stamp));
}
