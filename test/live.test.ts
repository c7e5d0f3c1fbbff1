import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, vi } from 'vitest';
import { Core } from '../src/core/core';
import type { Catalog } from '../src/catalog/types';
import type { WatchFunction } from '../src/catalog/watch';
import { Session } from '../src/session/session';
import { Box, codes, SEEDED, test } from './support/fixtures';
import { skillText } from './support/sandbox';

const facts = ({ skills, problems }: Catalog) => ({
  skills: skills.map(({ id, name, state, head, locations }) => ({
    id,
    name,
    state,
    head,
    locations: locations.map(({ path }) => path),
  })),
  problems,
});

async function watching(box: Box, watch?: WatchFunction) {
  const core = await box.core();
  core.watch(watch);
  const catalog = () => core.catalog(box.viewOf());
  catalog();
  const descriptions = () =>
    catalog()
      .skills.filter(({ root }) => root.source !== 'builtin')
      .map(({ head }) => head.description);
  return {
    core,
    catalog,
    sees: (...expected: string[]) => expect.poll(descriptions, { timeout: 8000 }).toEqual(expected),
  };
}

describe('watching', () => {
  test('follows a root that is created, edited, replaced and deleted', async ({ box }) => {
    const { sees } = await watching(box);
    box.skill('.claude/skills/kitchen/tea');
    await sees('All about tea.');
    box.skill('.claude/skills/kitchen/tea', 'description: Edited');
    await sees('Edited');
    box.skill('staged/skills/kitchen/tea', 'description: Swapped');
    fs.renameSync(box.path('.claude'), box.path('old'));
    fs.renameSync(box.path('staged'), box.path('.claude'));
    await sees('Swapped');
    box.skill('.claude/skills/kitchen/tea', 'description: Edited again');
    await sees('Edited again');
    box.remove('.claude/skills');
    await sees();
  });

  test('follows what links lead to', async ({ box }) => {
    box.link('.claude/skills/tea', 'dotfiles/tea');
    box.write('notes/cake.md', skillText('cake'));
    box.link('.claude/skills/cake/SKILL.md', 'notes/cake.md');
    const { sees } = await watching(box);
    box.skill('dotfiles/tea');
    await sees('All about cake.', 'All about tea.');
    box.write('notes/cake.md', skillText('cake', 'description: Edited'));
    await sees('Edited', 'All about tea.');
  });

  test('keeps the last good settings while config.yaml is broken', async ({ box }) => {
    box.configure('skills: { disabled: [skillcase-help] }');
    const { catalog } = await watching(box);
    const before = facts(catalog()).skills;
    box.configure('skills: [');
    await expect.poll(() => codes(catalog().problems)).toEqual(['settings-invalid']);
    expect(facts(catalog()).skills).toEqual(before);
  });

  test('one edit reads and sends only that skill, and a virtual environment is not watched', async ({
    box,
  }) => {
    for (const name of ['a', 'b', 'c']) box.skill(`.claude/skills/${name}`);
    box.write('.claude/skills/a/venv/lib/x.py', '');
    const watch = vi.fn<WatchFunction>(fs.watch);
    const { core, sees } = await watching(box, watch);
    expect(watch.mock.calls.filter(([folder]) => folder.includes('venv'))).toEqual([]);
    const session = new Session(core, null);
    session.delta();
    const read = vi.spyOn(fs, 'readFileSync');
    box.skill('.claude/skills/b', 'description: Edited');
    await sees('All about a.', 'Edited', 'All about c.');
    expect(
      new Set(read.mock.calls.map(([file]) => file).filter((file) => String(file).endsWith('SKILL.md'))),
    ).toEqual(new Set([box.path('.claude/skills/b/SKILL.md')]));
    read.mockRestore();
    const delta = session.delta();
    expect([delta.rows.map(({ name }) => name), delta.order]).toEqual([['b'], undefined]);
  });

  test('out of watches, it rescans and says so', async ({ box }) => {
    const { catalog, sees } = await watching(box, () => {
      throw Object.assign(new Error('no watches left'), { code: 'ENOSPC' });
    });
    expect(codes(catalog().problems)).toEqual(['watch-degraded']);
    box.skill('.claude/skills/tea');
    await sees('All about tea.');
  });
});

describe('the cache', () => {
  const INDEX = '.skillcase/cache/index';
  const scan = async (box: Box) => {
    const core = await Core.open(box.host);
    const result = facts(core.catalog(box.viewOf()));
    core.close();
    return result;
  };

  test('spares reading a file that has not changed', async ({ box }) => {
    box.skill('.claude/skills/茶');
    await box.core();
    await delay(80);
    const first = await scan(box);
    const read = vi.spyOn(fs, 'readFileSync');
    expect(await scan(box)).toEqual(first);
    expect(read.mock.calls.filter(([file]) => String(file).endsWith('SKILL.md'))).toEqual([]);
    read.mockRestore();
  });

  test('never changes an answer', async () => {
    const index = (box: Box) =>
      box.has(INDEX) && fs.statSync(box.path(INDEX)).isFile()
        ? fs.readFileSync(box.path(INDEX), 'latin1')
        : '';
    const rewriteIndex = (box: Box, change: (text: string) => string) =>
      index(box) && box.write(INDEX, Buffer.from(change(index(box)), 'latin1'));
    const changes: Record<string, (box: Box, n: number) => unknown> = {
      'same size, time restored': (box, n) => {
        box.skill('.claude/skills/tea', `description: Take ${n}`);
        fs.utimesSync(box.path('.claude/skills/tea/SKILL.md'), 1e9, 1e9);
      },
      'nested skill': (box, n) => box.skill(`.claude/skills/tea/inner/n${n}`),
      'retargeted link': (box, n) => {
        box.remove('.codex/skills/link');
        box.link('.codex/skills/link', box.skill(`store/${n % 2}/jam`, `description: Jam ${n % 2}`));
      },
      deleted: (box) => box.remove('.claude/skills/tea/inner'),
      'corrupt cache': (box) => rewriteIndex(box, (text) => text.replace('Take', 'Fake')),
      'cut cache': (box) => rewriteIndex(box, (text) => text.slice(0, 200)),
      'unwritable cache': (box) => {
        box.remove(INDEX);
        box.mkdir(INDEX);
      },
      'time passes': () => delay(60),
    };
    const step = fc.tuple(
      fc.constantFrom(...Object.keys(changes), 'same size, time restored', 'time passes'),
      fc.nat(9),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
      const box = new Box();
      await changes['same size, time restored']!(box, 0);
      await delay(60);
      await scan(box);
      for (const [name, n] of steps) {
        await changes[name]!(box, n);
        const cached = await scan(box);
        if (!box.has('.skillcase/cache')) continue;
        fs.renameSync(box.path('.skillcase/cache'), box.path('aside'));
        expect(cached).toEqual(await scan(box));
        box.remove('.skillcase/cache');
        fs.renameSync(box.path('aside'), box.path('.skillcase/cache'));
      }
      box.dispose();
    });
    await fc.assert(property, { ...SEEDED, numRuns: 15 });
  });

  test('is not used by another version of the parser', async ({ box }) => {
    const file = box.path('.claude/skills/tea/SKILL.md');
    box.skill('.claude/skills/tea');
    await delay(80);
    await scan(box);
    box.write(INDEX, box.read(INDEX).replace(/^\w+/gm, 'another-build'));
    const read = vi.spyOn(fs, 'readFileSync');
    await scan(box);
    expect(read.mock.calls.map(([name]) => name)).toContain(file);
    read.mockRestore();
  });
});
