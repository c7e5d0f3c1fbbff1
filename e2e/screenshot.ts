// Takes the README's screenshot from the real app, on a scratch home.
import { PROJECT, Sandbox } from '../test/support/sandbox';
import { launch } from './launch';

const SKILLS = {
  '.claude/skills/api-review':
    'Reviews an HTTP API for naming, paging and error shapes. Use before an endpoint ships.',
  '.agents/skills/changelog': 'Turns merged changes into a changelog that users can read.',
  '.codex/skills/db-migrate': 'Plans a migration: expand, backfill, then contract.',
  '.claude/skills/design-tokens': 'Keeps colours and spacing in tokens. Use when styling a component.',
  '.gemini/skills/flaky-tests': 'Finds why a test passes only sometimes.',
  '.agents/skills/incident-report': 'Writes a blameless report from a timeline.',
  'shop/.skillcase/skills/price-rules':
    "Explains the shop's discounts and rounding. Use when a total looks wrong.",
  '.claude/skills/release-notes': 'An older copy.',
  '.cursor/skills/sql-tuning': 'Reads a query plan and suggests an index.',
  '.agents/skills/翻译校对': '校对中英互译的术语与语气。',
};

const box = new Sandbox();
for (const [folder, description] of Object.entries(SKILLS)) box.skill(folder, `description: ${description}`);
box.skill(
  'shop/.skillcase/skills/release-notes',
  "description: Drafts release notes from merged changes. Use when the user asks what shipped.\nargument-hint: '[version]'",
  [
    '# Release notes',
    'Write the notes for version $ARGUMENTS.',
    '1. List what was merged since the last tag:',
    '   ```sh\n   git log --first-parent --oneline "$(git describe --abbrev=0)"..\n   ```',
    '2. Keep only what a **customer** would notice.\n3. Group it under *New*, *Better* and *Fixed*.\n4. Follow the voice in [the style guide](references/style.md).',
  ].join('\n\n'),
);
box.write('shop/.skillcase/skills/release-notes/references/style.md', 'Plain words.');
box.mkdir('.config/opencode');
for (const name of ['changelog', 'incident-report'])
  box.link(`.claude/skills/${name}`, `.agents/skills/${name}`);
box.link('shop/.agents/skills/release-notes', 'shop/.skillcase/skills/release-notes');
box.configure('workspaces: [~/shop]\nskills:\n  enabled: [api-review, changelog, flaky-tests]');
await box.run('disable', 'incident-report', '--agent', 'claude');

const { electron, page } = await launch(box, '-w', box.path('shop'), '--force-device-scale-factor=1.5');
await page.getByRole('button', { name: 'Dismiss' }).click();
await page.getByText('release-notes', { exact: true }).first().click();
await page.getByText('Write the notes').waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: `${PROJECT}/docs/screenshot.png`, animations: 'disabled' });
await electron.close();
box.remove();
