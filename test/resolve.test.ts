import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, vi } from 'vitest';
import { searchSkills } from '../src/catalog/search';
import { Box, codes, SEEDED, test } from './support/fixtures';

const MINE = '~/.skillcase/skills/custom/tea';
const CLAUDE = '~/.claude/skills/tea';
const PROJECT = '~/repo/.claude/skills/tea';
const make = (box: Box, ...ids: string[]) => ids.forEach((id) => box.skill(id.slice(2)));

describe('enablement', () => {
  test.for([
    CLAUDE,
    `${CLAUDE}/`,
    `${CLAUDE}/SKILL.md`,
    '~/.agents/skills/alias',
    'green-tea',
    'tea',
    '/green-tea',
    '/brew',
  ])('the entry %s names the skill', async (entry, { box }) => {
    box.write(
      '.claude/skills/tea/SKILL.md',
      '---\nname: green-tea\ndescription: d\ncommands:\n  - name: brew\n---',
    );
    box.link('.agents/skills/alias', '.claude/skills/tea');
    box.configure(`skills:\n  enabled: ['${entry}']`);
    expect(await box.states()).toEqual({ [CLAUDE]: 'active' });
  });

  test('off beats on, and a surface has its own list', async ({ box }) => {
    make(box, MINE);
    box.configure('skills:\n  enabled: [tea]\n  disabled_by_surface: { tui: [/tea] }');
    expect([await box.states(undefined, 'app'), await box.states(undefined, 'cli')]).toEqual([
      { [MINE]: 'off' },
      { [MINE]: 'active' },
    ]);
  });

  test('needs that are not met make a skill unavailable; a missing variable only warns', async ({ box }) => {
    const needs = {
      os: 'platforms: plan9',
      bin: 'metadata: { x: { requires: { bins: [no-such-program] } } }',
      tool: 'required-tools: [Bash]',
      shell: 'required-capabilities: shell',
      env: 'metadata: { x: { requires: { env: [NOPE], anyBins: [no-such-program, node] } } }',
    };
    for (const [name, fields] of Object.entries(needs)) box.skill(`.skillcase/skills/${name}`, fields);
    box.configure('chat: { run_commands: false }');
    const reasons = await Promise.all(
      Object.keys(needs).map(async (name) => (await box.find(name)).reason.code),
    );
    expect(reasons).toEqual([
      'wrong-platform',
      'needs-programs',
      'needs-tools',
      'needs-capabilities',
      'on-by-default',
    ]);
    expect(codes((await box.find('env')).diagnostics)).toEqual(['env-missing']);
    expect((await box.states(undefined, 'api'))['~/.skillcase/skills/tool']).toBe('active');
  });
});

describe('precedence', () => {
  test('the earliest root wins, and the other says whether it is identical', async ({ box }) => {
    make(box, MINE, CLAUDE);
    box.write(
      '.claude/skills/tea/SKILL.md',
      box.read('.claude/skills/tea/SKILL.md').replaceAll('\n', '\r\n'),
    );
    expect(await box.find(CLAUDE)).toMatchObject({
      state: 'shadowed',
      shadowedBy: MINE,
      reason: { identical: true },
    });
  });

  test('a copy that is off by default does not displace one that is on', async ({ box }) => {
    make(box, PROJECT, MINE);
    box.configure('workspaces: [~/repo]');
    expect(await box.states('repo')).toEqual({ [PROJECT]: 'off', [MINE]: 'active' });
    expect((await box.find(PROJECT, 'repo')).reason).toEqual({ code: 'would-override', other: MINE });
  });

  test('a winner that is switched off keeps the name off, until another is preferred', async ({ box }) => {
    make(box, MINE, CLAUDE);
    box.configure(`skills:\n  disabled: [${MINE}]\n  enabled: [${CLAUDE}]`);
    expect(await box.states()).toEqual({ [MINE]: 'off', [CLAUDE]: 'shadowed' });
    await box.run('prefer', CLAUDE);
    expect(await box.states()).toEqual({ [MINE]: 'shadowed', [CLAUDE]: 'active' });
  });

  test('a broken copy shadows nothing', async ({ box }) => {
    box.write('.skillcase/skills/custom/tea/SKILL.md', '');
    make(box, CLAUDE);
    expect(await box.states()).toEqual({ [MINE]: 'invalid', [CLAUDE]: 'off' });
  });

  test('a cloned repository feeds a model nothing and hides nothing', async ({ box }) => {
    const stranger = '~/repo/.skillcase/skills/tea';
    make(box, stranger, '~/.codex/skills/tea', CLAUDE);
    box.link('repo/.skillcase/skills/promoted', '.claude/skills/tea');
    box.configure('skills: { enabled: [tea], pinned: [tea], prefer: [tea] }');
    expect(await box.states('repo')).toMatchObject({ '~/.codex/skills/tea': 'active', [CLAUDE]: 'shadowed' });
    expect(await box.find(stranger, 'repo')).toMatchObject({
      pinned: false,
      state: expect.not.stringMatching('active'),
    });
    box.configure('skills: {}');
    expect((await box.find('tea', 'repo')).id).toBe('~/.codex/skills/tea');
    box.configure(`skills: { enabled: [${stranger}] }`);
    expect((await box.states('repo'))[stranger]).toBe('active');
  });

  test('does not depend on the order in which a folder lists its entries', async () => {
    const place = fc.tuple(
      fc.constantFrom('.claude/skills', '.codex/skills', '.skillcase/skills'),
      fc.constantFrom('', 'a/', 'b/', 'B2/x/'),
      fc.constantFrom('tea', 'cake'),
    );
    const readdir = fs.readdirSync;
    const property = fc.asyncProperty(
      fc.array(place, { minLength: 2, maxLength: 8 }),
      fc.infiniteStream(fc.double({ noNaN: true })),
      async (places, noise) => {
        const box = new Box();
        for (const [root, group, name] of places) box.skill(`${root}/${group}${name}`);
        const expected = Object.entries(await box.states());
        const shuffled = (...parameters: [any, any]) =>
          readdir(...parameters)
            .map((entry) => ({ entry, key: noise.next().value }))
            .sort((a, b) => a.key - b.key)
            .map(({ entry }) => entry);
        const spy = vi.spyOn(fs, 'readdirSync').mockImplementation(shuffled as any);
        const actual = Object.entries(await box.states());
        expect(spy).toHaveBeenCalled();
        spy.mockRestore();
        box.dispose();
        expect(actual).toEqual(expected);
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 25 });
  });
});

test('search ranks names first, finds Chinese, and falls back to the rarer words', async ({ box }) => {
  box.skill('.claude/skills/kettle', 'description: Boils water for tea and the like.');
  box.skill('.claude/skills/tea', 'description: Steeps the leaves.');
  box.skill('.claude/skills/茶道', 'description: 用于冲泡绿茶的指南');
  const skills = (await box.catalog()).skills.filter(({ root }) => root.source === 'claude');
  const names = (query: string) => searchSkills(skills, query).map(({ name }) => name);
  expect(names('TEA')).toEqual(['tea', 'kettle']);
  expect(names('tea water')).toEqual(['kettle']);
  expect(names('绿茶')).toEqual(['茶道']);
  expect(names('怎么泡绿茶')).toEqual(['茶道']);
  expect(names('please boil the zebra')[0]).toBe('kettle');
  expect(names('zebra')).toEqual([]);
});
