import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { hashFolder } from '../src/library/manifest';
import { Box, test } from './support/fixtures';
import { CLI } from './support/sandbox';

const TEA = '.skillcase/skills/custom/tea';
const MANIFEST = '.skillcase/skills/.manifest.json';

function version(box: Box, folder: string, text: string) {
  box.skill(folder, '', text);
  box.write(`${folder}/references/a.md`, text);
  return box.tree(folder);
}

/** What is installed, having checked that the manifest says the same and that no debris is left. */
function installed(box: Box) {
  const entry = box.has(MANIFEST) ? JSON.parse(box.read(MANIFEST)).skills['custom/tea'] : undefined;
  expect(entry?.files).toEqual(box.has(TEA) ? hashFolder(box.path(TEA)) : undefined);
  expect(Object.keys(box.tree('.skillcase')).filter((file) => /staging|journal\.json$/.test(file))).toEqual(
    [],
  );
  return box.has(TEA) ? box.tree(TEA) : undefined;
}

const cases = ['kill', 'fail'].flatMap((how) =>
  ['install', 'update', 'remove'].map((command) => [command, how] as const),
);

test.for(cases)(
  '%s, with a %s at each step, leaves the old skill or the new one whole',
  { timeout: 180_000 },
  async ([command, how]) => {
    const outcomes = new Set<string>();
    for (let step = 1; ; step++) {
      const box = new Box();
      box.env.TMPDIR = box.mkdir('tmp');
      const old = command === 'install' ? undefined : version(box, 'tea', 'Old');
      await (old ? box.run('install', 'tea', '-y') : box.core());
      const wanted = command === 'remove' ? undefined : version(box, 'tea', 'New');
      await box.exec(
        process.execPath,
        ['--require', path.join(import.meta.dirname, 'support/interrupt.cjs'), CLI, command, 'tea', '-y'],
        { env: { INTERRUPT: `${how} ${step}` } },
      );
      const wasInterrupted = box.has('interrupted');
      // A dead process's lock is taken over after ten seconds, which this skips.
      if (box.has('.skillcase/library.lock')) fs.utimesSync(box.path('.skillcase/library.lock'), 0, 0);
      await box.core();

      const found = installed(box);
      expect([old, wanted], `step ${step}`).toContainEqual(found);
      const isOld = JSON.stringify(found) === JSON.stringify(old);
      if (old && !isOld)
        expect(Object.values(box.tree('.skillcase/trash'))).toEqual(
          expect.arrayContaining(Object.values(old)),
        );
      if (wasInterrupted) outcomes.add(isOld ? 'old' : 'new');
      box.dispose();
      if (!wasInterrupted) break;
    }
    expect([...outcomes].sort()).toEqual(['new', 'old']);
  },
);

test('installs at once leave one whole skill of a name, and every other skill', async ({ box }) => {
  const rivals = ['a', 'b', 'c'].map((folder) => version(box, `${folder}/tea`, folder));
  const sources = ['a/tea', 'b/tea', 'c/tea', box.skill('cake'), box.skill('jam')];
  const results = await Promise.all(sources.map((source) => box.run('install', source, '-y')));
  expect(results.filter(({ code }) => code === 0)).toHaveLength(3);
  expect(rivals).toContainEqual(installed(box));
  expect(Object.keys(JSON.parse(box.read(MANIFEST)).skills).sort()).toEqual([
    'custom/cake',
    'custom/jam',
    'custom/tea',
  ]);
});
