import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { diagnostics } from '../src/contract/messages/diagnostics';
import { parseSettings } from '../src/settings/parse';
import { test } from './support/fixtures';

const read = (file: string) => fs.readFileSync(file, 'utf8');

test('the manual lists every diagnostic, and no other, with its cure', () => {
  const rows = [...read('docs/diagnostics.md').matchAll(/^\| `([\w-]+)` +\|.*\| (.*?) +\|$/gm)];
  expect(Object.fromEntries(rows.map(([, code, cure]) => [code, cure]))).toEqual(
    Object.fromEntries(Object.entries(diagnostics).map(([code, { cure }]) => [code, cure.en])),
  );
});

test('the manual names every command', async ({ box }) => {
  const commands = [...(await box.run('--help')).out.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(
    ([, name]) => name,
  );
  expect(commands.length).toBeGreaterThan(15);
  for (const name of commands) expect(read('docs/command-line.md')).toMatch(new RegExp(`\`${name}[ \`]`));
});

test('the sample settings are valid', () => {
  expect(parseSettings(/```yaml\n([^]*?)```/.exec(read('docs/settings.md'))![1]!, '').problems).toEqual([]);
});

test('links between pages lead somewhere', () => {
  for (const page of [
    'README.md',
    'README.zh-CN.md',
    ...fs
      .readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => `docs/${file}`),
  ]) {
    for (const [, target] of read(page)
      .replace(/```[^]*?```/g, '')
      .matchAll(/\]\((?!http)([^)#]+)/g)) {
      expect(fs.existsSync(path.join(path.dirname(page), target!)), `${page}: ${target}`).toBe(true);
    }
  }
});
