import { describe, expect } from 'vitest';
import { diagnostics } from '../src/contract/messages/diagnostics';
import { codes, posixTest, test, type Box } from './support/fixtures';
import { skillText } from './support/sandbox';

describe('the command line', () => {
  test('list --json has the promised shape', async ({ box }) => {
    box.skill('.claude/skills/tea', 'description: Brew guide: green tea');
    box.link('.claude/skills/gone', 'nowhere');
    expect(await box.json('list', '--source', 'claude', '--state', 'off')).toMatchObject({
      skills: [
        {
          id: '~/.claude/skills/tea',
          name: 'tea',
          description: 'Brew guide: green tea',
          path: box.path('.claude/skills/tea/SKILL.md'),
          locations: ['~/.claude/skills/tea'],
          scope: 'home',
          source: 'claude',
          state: 'off',
          reason: expect.stringContaining('Claude Code'),
          pinned: false,
          diagnostics: [
            { severity: 'warning', code: 'value-needs-quotes', message: expect.any(String), line: 3 },
          ],
        },
      ],
      diagnostics: [{ severity: 'warning', code: 'dangling-link', path: box.path('.claude/skills/gone') }],
    });
  });

  test.for([
    ['list', '--nope'],
    ['list', '--state', 'nope'],
    ['nope'],
    ['view'],
    ['list', '--surface', 'nope'],
  ])('%j is wrong usage', async (words, { box }) => {
    expect(await box.run(...words)).toMatchObject({ code: 2, out: '' });
  });

  test('an unknown name fails, suggests near ones and writes nothing', async ({ box }) => {
    expect(await box.run('disable', 'skillcase-code', 'skillcase-hlep')).toMatchObject({
      code: 1,
      err: expect.stringContaining('Did you mean skillcase-help'),
    });
    expect(box.has('.skillcase/config.yaml')).toBe(false);
  });

  test('--home beats the variable, and a profile has its own home', async ({ box }) => {
    box.env.SKILLCASE_HOME = box.path('by-variable');
    expect((await box.json('config', 'path')).path).toBe(box.path('by-variable/config.yaml'));
    expect((await box.json('config', 'path', '--home', 'by-flag', '--profile', 'work')).path).toBe(
      box.path('by-flag/profiles/work/config.yaml'),
    );
    expect((await box.run('list', '--profile', '../out')).code).toBe(1);
  });

  test('disabling a name turns off the copy that would take over too', async ({ box }) => {
    box.skill('.codex/skills/tea');
    box.skill('.claude/skills/tea');
    box.configure('skills: { enabled: [~/.codex/skills/tea, ~/.claude/skills/tea] }');
    await box.run('disable', 'tea');
    expect(Object.values(await box.states())).not.toContain('active');
  });

  test('a name never turns on a skill of a workspace that was not added', async ({ box }) => {
    box.skill('repo/.claude/skills/tea');
    for (const words of [
      ['enable', 'tea'],
      ['pin', '/tea'],
      ['prompt', '--only', 'tea', 'hi'],
    ]) {
      expect(await box.run('-w', 'repo', ...words)).toMatchObject({
        code: 1,
        err: expect.stringContaining('give its id'),
      });
    }
    box.skill('.claude/skills/tea', 'platforms: plan9');
    await box.run('-w', 'repo', 'enable', 'tea');
    expect(box.config).not.toContain('repo');
    expect((await box.run('-w', 'repo', 'enable', 'repo/.claude/skills/tea')).code).toBe(0);
  });

  test('/name means the skill of that name before another’s command', async ({ box }) => {
    box.skill('.skillcase/skills/a', 'commands:\n  - name: tea');
    box.skill('.skillcase/skills/tea');
    await box.run('disable', '/tea');
    expect(Object.values(await box.states())).toEqual(['active', 'off']);
  });

  test('every command tells of trouble in config.yaml', async ({ box }) => {
    box.write('.skillcase/config.yaml', Buffer.from('\uFEFFskills: {}', 'utf16le'));
    expect((await box.run('prompt', 'hi')).err).toContain('not UTF-8');
    box.configure('skills.disabled: [tea]');
    expect((await box.run('search', 'help')).err).toContain('indented under skills');
  });

  test('neither why nor --fix goes through a link to a private file', async ({ box }) => {
    const text = '\uFEFF[a](private-plan.md)';
    box.link('repo/.claude/skills/tea/SKILL.md', box.write('notes.txt', text));
    expect((await box.run('-w', 'repo', 'why', 'tea')).out).not.toContain('private-plan');
    await box.run('lint', '--fix', 'repo/.claude/skills');
    expect(box.read('notes.txt')).toBe(text);
  });

  test('view prints a skill’s files and nothing outside it', async ({ box }) => {
    box.skill('.claude/skills/tea');
    box.write('.claude/skills/tea/references/a.md', 'Reference\n');
    box.write('secret', 'private');
    box.link('.claude/skills/tea/out', 'secret');
    expect((await box.run('view', 'tea')).out).toBe(skillText('tea'));
    expect((await box.run('view', 'tea', 'references/a.md')).out).toBe('Reference\n');
    for (const file of ['../../../secret', 'out', box.path('secret')])
      expect(await box.run('view', 'tea', file)).toMatchObject({ code: 1, out: '' });
  });

  posixTest('control characters never reach the terminal', async ({ box }) => {
    box.write(
      '.claude/skills/t\x1b[2Jea/SKILL.md',
      '---\nname: "tea\\e[31m"\ndescription: "a\\e]0;x\\a \\u009b \\u202e"\n---\n\x1b[2J\rBody',
    );
    const id = '~/.claude/skills/t\x1b[2Jea';
    for (const words of [
      ['list'],
      ['list', '--json'],
      ['view', id],
      ['why', id],
      ['lint', '.claude/skills'],
      ['search', 'tea'],
      ['enable', id],
      ['view', 'tea'],
    ]) {
      const { out, err } = await box.run(...words);
      expect(out + err).toContain('\\u001b');
      expect(out + err).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    }
  });
});

describe('lint', () => {
  const lint = async (box: Box, ...words: string[]) =>
    (await box.json('lint', ...words)).results.flatMap((result: any) => codes(result.diagnostics));

  test('an ordinary skill is quiet', async ({ box }) => {
    box.skill(
      's/tea',
      'version: 1\ntags: [a]\nargument-hint: "[cups]"',
      'It costs $1.50 or $1 per cup. See [a](references/a%20b.md#top), [b](https://x.test), [c](url), [d](../cake/SKILL.md).\n```sh\necho $1 [x](gone.md)\n```\n`[y](gone.md)`',
    );
    box.write('s/tea/references/a b.md', '');
    box.skill('s/cake');
    expect(await box.run('lint', 's')).toMatchObject({ code: 0, out: '' });
    expect(await box.run('lint', '--strict', 's/tea')).toMatchObject({
      code: 1,
      out: expect.stringContaining('key-not-standard'),
    });
  });

  test.for([
    ['link-missing', '', '[a](gone.md)'],
    ['link-outside', '', '[a](../notes.md)'],
    ['link-missing', 'commands:\n  - name: go\n    load_files: [gone.md]', 'Body'],
    ['duplicate-key', 'user-invocable: true\nuser_invocable: false', 'Body'],
    ['field-without-effect', 'model: big', 'Body'],
    ['positional-argument', 'argument-hint: file', 'Review $1 now.'],
    ['body-too-long', '', 'word '.repeat(14_000)],
    ['key-misspelt', 'disable-model-invokation: true', 'Body'],
  ])('finds %s', async ([code, fields, body], { box }) => {
    expect(await lint(box, box.skill('tea', fields, body))).toEqual([code]);
  });

  test('prints path:line, code, cause and cure; only an error fails', async ({ box }) => {
    box.skill('s/tea', 'description: a: b');
    const warned = await box.run('lint', 's/tea/SKILL.md');
    expect(warned).toMatchObject({
      code: 0,
      out: expect.stringMatching(/SKILL\.md:3: warning value-needs-quotes: YAML rejects/),
    });
    expect(warned.out).toContain(diagnostics['value-needs-quotes'].cure.en);
    box.write('s/empty/SKILL.md', '');
    box.write('lower/skill.md', skillText('lower'));
    box.write('flat.md', '# No frontmatter');
    for (const place of ['s', 'missing', 'lower', 'flat.md', box.mkdir('nothing')])
      expect((await box.run('lint', place)).code).toBe(1);
  });

  test('--fix quotes, drops the BOM and keeps the original', async ({ box }) => {
    const original = `\uFEFF${skillText('tea', 'description: a: b')}`;
    box.write('tea/SKILL.md', original);
    expect(await lint(box, '--fix', 'tea')).toEqual([]);
    expect(box.read('tea/SKILL.md')).toBe(skillText('tea', 'description: "a: b"'));
    expect(Object.values(box.tree('.skillcase/trash'))).toContain(original);
  });
});

describe('why', () => {
  test.for<[string, string, RegExp, (box: Box) => unknown]>([
    [
      'tea',
      'off-by-default',
      /skillcase enable ~\/.claude\/skills\/tea/,
      (box) => box.skill('.claude/skills/tea'),
    ],
    [
      '~/.claude/skills/tea',
      'shadowed',
      /skillcase prefer/,
      (box) => ['.codex', '.claude'].map((tool) => box.skill(`${tool}/skills/tea`)),
    ],
    ['tea', 'wrong-platform', /platforms/, (box) => box.skill('.claude/skills/tea', 'platforms: plan9')],
    ['tea', 'empty-file', /Write a name/, (box) => box.write('.claude/skills/tea/SKILL.md', '')],
    ['tea', 'wrong-file-name', /Rename/, (box) => box.write('.claude/skills/tea/skill.md', 'x')],
    ['tea', 'no-skill-file', /Create/, (box) => box.mkdir('.claude/skills/tea')],
    ['tea', 'dangling-link', /Point it/, (box) => box.link('.claude/skills/tea', 'nowhere')],
    ['downloads/tea', 'in-no-root', /external_roots/, (box) => box.skill('downloads/tea')],
    [
      'repo/.claude/skills/tea/SKILL.md',
      'in-other-workspace',
      /-w ~\/repo/,
      (box) => box.skill('repo/.claude/skills/tea'),
    ],
    [
      '.claude/skills/1/2/3/4/5/6/tea',
      'too-deep',
      /Put it/,
      (box) => box.skill('.claude/skills/1/2/3/4/5/6/tea'),
    ],
    [
      '.claude/skills/a/assets/tea',
      'in-skipped-folder',
      /Put it/,
      (box) => ['a', 'a/assets/tea'].map((place) => box.skill(`.claude/skills/${place}`)),
    ],
    [
      '.claude/skills/notes.md',
      'flat-not-a-skill',
      /Put it/,
      (box) => box.write('.claude/skills/notes.md', '# Notes'),
    ],
    [
      'tea',
      'hidden-from-model',
      /Pick it/,
      (box) => box.skill('.skillcase/skills/tea', 'disable-model-invocation: true'),
    ],
    [
      'skillcase-help',
      'fits-omitted',
      /catalog_budget/,
      (box) => box.configure('skills: { catalog_budget: 60 }'),
    ],
    ['skillcase-help', 'fits-whole', /Nothing/, () => {}],
    ['skilcase-help', 'unknown-skill', /spelling/, () => {}],
    [
      'tea',
      'off-by-default',
      /enable ~\/'.claude\/skills\/a;\$\(b\)\/tea'/,
      (box) => box.skill('.claude/skills/a;$(b)/tea'),
    ],
  ])('%s ends at %s', async ([subject, code, action, arrange], { box }) => {
    arrange(box);
    const answer = await box.json('why', subject);
    expect(answer.steps.at(-1).code).toBe(code);
    expect(answer.action).toMatch(action);
  });
});
