import fs from 'node:fs';
import { describe, expect } from 'vitest';
import { parse } from 'yaml';
import { parseSettings } from '../src/settings/parse';
import { posixTest, test } from './support/fixtures';

const settingsOf = (yaml: string) => parseSettings(yaml, 'config.yaml');

describe('reading config.yaml', () => {
  const clean = settingsOf('skills:\n  enabled: [a, 2048]\n  pinned: [b]\n').settings;
  test.for([
    ['a single value and commas', 'skills:\n  enabled: a, 2048\n  pinned: b\n'],
    [
      'empty keys',
      'version:\nworkspaces:\nskills:\n  auto_enable:\n  disabled: ~\n  sets:\n  enabled:\n    - a\n    -\n    - 2048\n  pinned: [b]\nchat:\n',
    ],
    ['no-break spaces, and commas alone', 'skills:\n\xa0\xa0enabled:\xa0a,2048\n\xa0\xa0pinned: [b]'],
    ['a merge key', 'base: &base\n  enabled: [a, 2048]\nskills:\n  <<: *base\n  pinned: [b]'],
    ['a BOM, CRLF and tabs', '\uFEFFskills:\r\n\tenabled: [a, 2048]\r\n\tpinned: [b]'],
    [
      'unknown keys',
      'mine: 1\nskills:\n  enabled: [a, 2048]\n  pinned: [b]\n  catalog_budget: 4,000\n  note: x',
    ],
  ])('%s', ([, yaml]) => {
    expect(settingsOf(yaml!)).toMatchObject({ settings: clean, problems: [] });
  });

  test.for([
    ['skills:\n  enabled: [a\n', 2],
    ['# mine\nskills:\n  catalog_budget: lots\n', 3],
    ['skills:\n  auto_enable:\n    - claude\n    - cluade\n', 4],
    ['skills:\n  disabled: [a]\n  disabled: [b]\n', 3],
    ['version: 2\n', 1],
    ['skills:\n  disabled:\n    -a\n    -b\n', 3],
  ] as const)('%j is refused with its line', ([yaml, line]) => {
    expect(settingsOf(yaml).settings).toBeUndefined();
    expect(settingsOf(yaml).problems).toMatchObject([{ code: 'settings-invalid', line }]);
  });

  test('a misspelt or misplaced key is pointed out', () => {
    expect(settingsOf('disabled: [a]\nskills:\n  disable: [a]').problems).toMatchObject([
      { meant: 'disabled, indented under skills', line: 1 },
      { meant: 'disabled', line: 3 },
    ]);
  });
});

describe('writing config.yaml', () => {
  test('a switch writes the id, writes the least, and going back removes it', async ({ box }) => {
    box.skill('.claude/skills/tea');
    box.configure('skills:\n  enabled: [absent-today]\n');
    await box.run('enable', 'tea', 'skillcase-code');
    await box.run('disable', 'skillcase-help');
    expect(parse(box.config).skills).toEqual({
      enabled: ['absent-today', '~/.claude/skills/tea'],
      disabled: ['~/.skillcase/skills/core/skillcase-help'],
    });
    await box.run('disable', 'tea');
    await box.run('enable', '/skillcase-help');
    expect(parse(box.config).skills).toEqual({ enabled: ['absent-today'], disabled: [] });
  });

  test('comments and unknown keys survive, even the comments of a removed entry', async ({ box }) => {
    for (const name of ['tea', 'cake']) box.skill(`.claude/skills/${name}`);
    box.configure(
      '# top\nmine: { a: 1.10 } # own\nskills:\n  enabled:\n    # before\n    - tea # after\n  pinned: other # single\n  disabled: # none\n# end\n',
    );
    await box.run('disable', 'tea', 'skillcase-help');
    await box.run('pin', 'cake');
    for (const kept of ['# top', '1.10', '# own', '# before', '# after', '# single', '# none', '# end'])
      expect(box.config).toContain(kept);
    expect(parse(box.config).skills).toMatchObject({
      enabled: [],
      pinned: ['other', '~/.claude/skills/cake'],
    });
  });

  test('an edit of an anchored list does not reach its aliases, and a replaced mapping keeps its comments', async ({
    box,
  }) => {
    box.configure('skills:\n  disabled_by_surface:\n    api: &off [cake] # careful\n    cli: *off\n');
    await box.run('disable', 'skillcase-help', '--surface', 'api');
    expect(parse(box.config).skills.disabled_by_surface).toEqual({
      api: ['cake', expect.any(String)],
      cli: ['cake'],
    });
    await box.run('config', 'set', 'skills.disabled_by_surface', '{cron: [tea]}');
    await box.run('config', 'set', 'skills.external_roots', '~/a #b');
    expect(box.config).toContain('# careful');
    expect(parse(box.config).skills).toEqual({
      disabled_by_surface: { cron: ['tea'] },
      external_roots: '~/a #b',
    });
  });

  test('a file of comments alone keeps them', async ({ box }) => {
    box.configure('# nothing yet\n');
    await box.run('disable', 'skillcase-help');
    expect(box.config).toContain('# nothing yet');
  });

  posixTest('a link, the mode and CRLF survive', async ({ box }) => {
    fs.chmodSync(box.write('dotfiles/config.yaml', 'version: 1\r\n'), 0o600);
    box.link('.skillcase/config.yaml', 'dotfiles/config.yaml');
    await box.run('disable', 'skillcase-help');
    expect(box.read('dotfiles/config.yaml')).toBe(
      'version: 1\r\nskills:\r\n  disabled:\r\n    - ~/.skillcase/skills/core/skillcase-help\r\n',
    );
    expect(fs.lstatSync(box.path('.skillcase/config.yaml')).isSymbolicLink()).toBe(true);
    expect(fs.statSync(box.path('dotfiles/config.yaml')).mode & 0o777).toBe(0o600);
  });

  posixTest('a hostile folder name stays one entry', async ({ box }) => {
    const folder = 'x]\nworkspaces: [~] # "\'';
    box.write(`.claude/skills/${folder}/SKILL.md`, '---\nname: tea\ndescription: d\n---');
    await box.run('enable', 'tea');
    expect(parse(box.config)).toEqual({ version: 1, skills: { enabled: [`~/.claude/skills/${folder}`] } });
  });

  test('a broken file is left byte for byte, and a fresh process turns nothing on', async ({ box }) => {
    const broken = '# mine\nskills:\n  disabled: [a\n';
    box.configure(broken);
    expect(await box.run('disable', 'skillcase-help')).toMatchObject({
      code: 1,
      err: expect.stringContaining('line 3'),
    });
    expect(box.config).toBe(broken);
    expect((await box.catalog()).skills.filter(({ state }) => state === 'active')).toEqual([]);
  });

  test('config set validates, and config get reads back', async ({ box }) => {
    await box.run('config', 'set', 'skills.catalog_budget', '500');
    await box.run('config', 'set', 'skills.auto_enable', '[claude, builtin]');
    const before = box.config;
    expect((await box.run('config', 'set', 'skills.catalog_budget', 'lots')).code).toBe(1);
    expect((await box.run('config', 'set', 'skills.nope', '1')).code).toBe(1);
    expect(box.config).toBe(before);
    expect(await box.json('config', 'get', 'skills')).toMatchObject({
      catalog_budget: 500,
      auto_enable: ['claude', 'builtin'],
    });
  });

  test('adding a workspace turns on its own skills, in its subfolders too', async ({ box }) => {
    box.skill('code/shop/.skillcase/skills/tea');
    await box.run('workspace', 'add', 'code');
    expect(Object.values(await box.states('code/shop'))).toEqual(['active']);
    expect((await box.json('workspace', 'remove', 'code')).workspaces).toEqual([]);
    expect(Object.values(await box.states('code/shop'))).toEqual(['off']);
  });
});
