import { parse } from 'yaml';
import { unpackFirstHome } from '../test/support/first-home';
import { expect, test } from './chat-fixtures';

const CUSTOM = '.skillcase/skills/custom';

test('Ctrl+Z takes back single switches in turn, with no notice on show, and leaves typing alone', async ({
  app,
  box,
}) => {
  for (const name of ['a1', 'a2']) box.skill(`.claude/skills/${name}`);
  const page = await app.start();
  for (const name of ['a1', 'a2']) await app.switchOf(name).click();
  await expect
    .poll(() => box.has('.skillcase/config.yaml') && parse(box.config).skills.enabled.length)
    .toBe(2);
  await expect(page.locator('.toast')).toHaveCount(0);

  await page.getByRole('searchbox').pressSequentially('a');
  await page.keyboard.press('ControlOrMeta+z');
  await app.goTo('Sources');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.locator('.toast')).toContainText('Undid: Switched on a2 in Skillcase');
  expect(parse(box.config).skills.enabled).toEqual(['~/.claude/skills/a1']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.locator('.toast')).toContainText('Undid: Switched on a1');
  await app.button('Redo').click();
  await expect.poll(() => box.has('.skillcase/config.yaml')).toBe(true);
});

test('Activity shows what a command did, and its Undo keeps a later edit; a double click is one', async ({
  app,
  box,
}) => {
  for (const name of ['tea', 'cake']) box.skill(`.claude/skills/${name}`);
  box.write('.claude/settings.json', '{}');
  const page = await app.start();
  await app.goTo('Activity');
  for (const name of ['tea', 'cake']) await box.must('disable', name, '--agent', 'claude');
  const rows = page.locator('.activity-row');
  await expect(rows).toHaveText([/^Switched off cake in Claude Code.*Command line/, /^Switched off tea/]);
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('skillOverrides.cake: "off"');

  box.write('.claude/settings.json', box.read('.claude/settings.json').replace('{', '{"model":"x",'));
  // Slow enough for the list to have moved under the second click.
  await app.button('Undo: Switched off cake in Claude Code').dblclick({ delay: 200 });
  await expect(rows).toHaveText([/^Undid: Switched off cake.*Redo/, /Undone$/, /^Switched off tea.*Undo$/]);
  expect(JSON.parse(box.read('.claude/settings.json'))).toEqual({
    model: 'x',
    skillOverrides: { tea: 'off' },
  });
});

test('the trash is read, restored from by a double click once, deleted from and emptied', async ({
  app,
  box,
}) => {
  for (const name of ['tea', 'cake', 'jam', 'pie']) {
    box.skill(`${CUSTOM}/${name}`);
    await box.must('remove', name, '-y');
  }
  const page = await app.start();
  await app.goTo('Activity');
  await app.button('Trash (4)').click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('The body of pie.');
  await app.button(`Restore ~/${CUSTOM}/pie`).dblclick({ delay: 200 });
  await expect(page.locator('.activity-row')).toHaveText([/^jam/, /^cake/, /^tea/]);

  await app.button('Delete for good…').click();
  await expect(app.dialog).toContainText(/jam.*cannot be undone/);
  await app.button('Delete for good').click();
  await app.button('Empty the trash…').click();
  await expect(app.dialog).toContainText('2 items');
  await app.button('Delete for good').click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  expect([Object.keys(box.tree(CUSTOM)), box.tree('.skillcase/trash')]).toEqual([['pie/SKILL.md'], {}]);
});

test('a removed model and a deleted conversation come back with Undo', async ({ app, chat }) => {
  const page = await chat.open('openai');
  await chat.say('green tea');
  await app.choose('Actions for green tea', 'Delete');
  await expect(page.locator('.toast')).toContainText('Deleted the conversation “green tea”');
  await app.button('Undo').click();
  await expect(app.button('green tea')).toBeVisible();

  await app.goTo('Models');
  await app.button('Remove Mock').click();
  await expect(page.getByText('Mock · mock-small')).toBeHidden();
  await app.button('Undo').click();
  await expect(page.getByText(/Key (?:encrypted|kept until you quit)/)).toBeVisible();
});

test('a home from 0.1.0 whose state file is cut opens with its models and unsaved text, and says so', async ({
  app,
  box,
}) => {
  test.skip(process.platform === 'win32');
  unpackFirstHome(box);
  box.write('.skillcase/app/state.json', box.read('.skillcase/app/state.json').slice(0, -1));
  const page = await app.start();
  await expect(page.getByText(/state\.json could not be read.*is kept at/)).toBeVisible();
  await page.getByRole('searchbox').fill('tea');
  await expect(app.preview).toContainText('An unsaved line.');
  await app.goTo('Models');
  await expect(page.locator('.card > *')).toHaveText([/^Ollama/, /^Local.*In use/]);
  await app.goTo('Chat');
  await expect(page.getByRole('textbox', { name: 'Message' })).toHaveText('An unsent message');
  await app.button('How hot for green tea?').click();
  await expect(page.getByRole('log')).toContainText('About 80 °C.');
});
