import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { builtInFolder, readStamp, STAMP_FILE, type BuiltInStamp } from '../catalog/builtin-stamp';
import type { Host } from '../system/host';
import { withSlashes } from '../system/paths';
import { recordText } from '../system/records';
import { withLock, writeAtomically } from '../system/write';
import { recordChange } from '../changes/log';
import { moveToTrash } from '../changes/trash';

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

/** Makes `skills/core` equal to what this build ships. What the user changed or added goes to the trash. */
export async function restoreBuiltIns(host: Host): Promise<void> {
  const folder = builtInFolder(host);
  await withLock(host.home, 'builtins', () => {
    const unpacked = readStamp(host);
    const files = Object.fromEntries([...bundled].map(([file, text]) => [file, digest(text)]));
    const trashed = new Map<string, string>();

    const sweep = (directory: string): void => {
      for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
        const file = path.join(directory, entry.name);
        const relative = withSlashes(path.relative(folder, file));
        const actual = entry.isFile() ? digest(fs.readFileSync(file)) : 'not a file';
        if (entry.isDirectory()) sweep(file);
        else if (relative === STAMP_FILE || actual === files[relative]) continue;
        else if (actual === unpacked?.files[relative]) fs.rmSync(file);
        else trashed.set(relative, moveToTrash(host, file, 'builtins'));
      }
      if (directory !== folder && fs.readdirSync(directory).length === 0) fs.rmdirSync(directory);
    };
    fs.mkdirSync(folder, { recursive: true });
    sweep(folder);

    for (const [relative, text] of bundled) {
      const file = path.join(folder, relative);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (!fs.existsSync(file)) fs.writeFileSync(file, text);
    }
    const stamp: BuiltInStamp = { version: 1, build: BUILD_ID, files };
    if (unpacked?.build !== BUILD_ID) writeAtomically(path.join(folder, STAMP_FILE), recordText(stamp));
    if (trashed.size > 0) {
      recordChange(host, { action: 'builtins', subjects: [...trashed.keys()], trash: [...trashed.values()] });
    }
  });
}
