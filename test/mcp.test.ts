import { expect } from 'vitest';
import { test, type Box } from './support/fixtures';
import { connectMcp } from './support/mcp-client';
import { CLI } from './support/sandbox';

const serve = (box: Box, ...flags: string[]) =>
  connectMcp(box, { command: process.execPath, args: [CLI, 'mcp', ...flags] });

test('serves the four tools and the prompts of the api surface, and follows changes', async ({ box }) => {
  box.skill('.skillcase/skills/tea', '', 'Brew $ARGUMENTS.');
  box.write('.skillcase/skills/tea/references/a.md', 'Reference');
  box.skill('.skillcase/skills/deploy');
  box.skill('.skillcase/skills/quiet', 'user-invocable: false');
  box.configure('skills:\n  auto_enable: [skillcase]\n  disabled_by_surface: { api: [/deploy] }');
  const { client, callTool } = await serve(box);
  const notices: string[] = [];
  for (const kind of ['tools', 'prompts'] as const)
    client.setNotificationHandler(`notifications/${kind}/list_changed`, () => void notices.push(kind));

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'skills_list',
    'skill_search',
    'skill_load',
    'skill_read_resource',
  ]);
  expect(tools[2]!.description).toContain('- tea: All about tea.');
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['tea']);
  expect(JSON.stringify(await client.getPrompt({ name: 'tea', arguments: { task: 'two cups' } }))).toContain(
    'Brew two cups.',
  );
  expect(await callTool('skill_search', { query: 'tea' })).toBe('- tea: All about tea.');
  expect(await callTool('skill_read_resource', { name: 'tea', path: 'references/a.md' })).toBe('Reference');
  expect(await callTool('skill_read_resource', { name: 'tea', path: '../deploy/SKILL.md' })).toMatch(
    /^Error/,
  );
  expect(await callTool('skill_load', { name: 'deploy' })).toMatch(/^Error: No active skill/);
  expect(await callTool('skill_load')).toMatch(/^Error/);

  await box.run('disable', 'tea');
  await expect.poll(() => notices, { timeout: 8000 }).toEqual(['tools', 'prompts']);
  expect(await callTool('skill_load', { name: 'tea' })).toMatch(/^Error/);
  box.skill('.skillcase/skills/cake');
  await expect.poll(() => callTool('skills_list'), { timeout: 8000 }).toContain('cake');
  await client.close();
});

test('--agent leaves out what that agent sees or has switched off', async ({ box }) => {
  for (const place of ['.claude/skills/seen', '.claude/skills/off', '.codex/skills/unseen']) box.skill(place);
  box.write('.claude/settings.json', '{"skillOverrides":{"off":"off"}}');
  box.configure('skills: { auto_enable: [claude, codex] }');
  const { client, callTool } = await serve(box, '--agent', 'claude');
  expect(await callTool('skills_list')).toBe('- unseen: All about unseen.');
  await box.run('disable', 'unseen', '--agent', 'claude');
  await expect.poll(() => callTool('skills_list'), { timeout: 8000 }).toBe('There are no skills.');
  await client.close();
});

test('ends when its client does', async ({ box }) => {
  expect(await box.run('mcp')).toMatchObject({ code: 0, out: '' });
});
