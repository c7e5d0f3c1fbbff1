import { isSwitchable, type SkillRow } from '../../src/contract/skills';
import { call } from '../bridge';
import { useCatalog } from '../state/catalog';
import { announce, attempt, perform } from '../state/toasts';
import { words } from '../state/words';
import { copyText } from '../ui/clipboard';
import type { Choice } from '../ui/context-menu';
import { messages } from './messages';
import { keepRows } from './view-state';

/** The latest flip of each switch, so that the answer to an earlier one does not undo its look. */
const latestFlip = new Map<string, symbol>();
let writes: Promise<unknown> = Promise.resolve();

/** Shows the new position at once. If the write fails, the switch falls back to what the catalog says. */
export async function switchSkills(rows: SkillRow[], on: boolean): Promise<void> {
  // A shadowed copy is switched off too, or it would take over from the winner.
  const ids = rows
    .filter((row) => isSwitchable(row) || (!on && row.state === 'shadowed'))
    .map(({ id }) => id);
  if (ids.length === 0) return;
  const flip = Symbol();
  for (const id of ids) latestFlip.set(id, flip);
  keepRows(ids);
  useCatalog.setState(({ pending }) => ({
    pending: new Map([...pending, ...ids.map((id) => [id, on] as const)]),
  }));

  // One at a time, so that quick flips reach the file in the order they were made.
  const write = writes.then(() => attempt(call('skills.switch', { ids, on })));
  writes = write;
  const done = await write;
  useCatalog.setState(({ pending }) => ({
    pending: new Map([...pending].filter(([id]) => latestFlip.get(id) !== flip)),
  }));
  if (done && rows.length > 1) announce(words(messages).switched(rows.filter(isSwitchable).length, on), done);
}

export function pinSkills(rows: SkillRow[], pinned: boolean): void {
  const ids = rows.map(({ id }) => id);
  keepRows(ids);
  void perform(call('skills.pin', { ids, pinned }), words(messages).pinChanged(ids.length, pinned));
}

export function preferCopy({ id, name }: SkillRow): void {
  keepRows([id]);
  void perform(call('skills.prefer', { id }), words(messages).nowUsing(name));
}

export function fileChoices({ id }: SkillRow): Choice[] {
  const m = words(messages);
  return [
    { label: m.openInEditor, run: () => attempt(call('skills.show', { id, in: 'editor' })) },
    { label: m.reveal, run: () => attempt(call('skills.show', { id, in: 'folder' })) },
    { label: m.copyId, run: () => copyText(id) },
  ];
}

/** What the context menu offers for one row or several. */
export function rowChoices(rows: SkillRow[]): Choice[] {
  const m = words(messages);
  const offer = (applies: (row: SkillRow) => boolean, label: string, run: () => unknown): Choice[] =>
    rows.some(applies) ? [{ label, run }] : [];
  return [
    ...offer(
      ({ state }) => state === 'off',
      m.turnOn,
      () => switchSkills(rows, true),
    ),
    ...offer(
      ({ state }) => state === 'active',
      m.turnOff,
      () => switchSkills(rows, false),
    ),
    ...offer(
      ({ pinned }) => !pinned,
      m.pin,
      () => pinSkills(rows, true),
    ),
    ...offer(
      ({ pinned }) => pinned,
      m.unpin,
      () => pinSkills(rows, false),
    ),
    ...(rows.length === 1 ? rows.flatMap(fileChoices) : []),
  ];
}
