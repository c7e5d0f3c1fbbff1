import { isSwitchable, type SkillRow } from '../../src/contract/skills';
import { call } from '../bridge';
import { useCatalog } from '../state/catalog';
import { announceDone, doneOrAsk, perform } from '../state/changes';
import { keepRows } from '../state/skills-view';
import { attempt, dismissSuccess } from '../state/toasts';
import { words } from '../state/words';
import { copyText } from '../ui/clipboard';
import type { Choice } from '../ui/context-menu';
import { messages } from './messages';

/** The latest flip of each switch, so that the answer to an earlier one does not undo its look. */
const latestFlip = new Map<string, symbol>();

/** Shows the new position at once. If the write fails, the switch falls back to what the catalog says. */
export async function switchSkills(rows: SkillRow[], on: boolean): Promise<void> {
  const ids = rows.map(({ id }) => id);
  const flip = Symbol();
  for (const id of ids) latestFlip.set(id, flip);
  keepRows(ids);
  useCatalog.setState(({ pending }) => ({
    pending: new Map([...pending, ...rows.filter(isSwitchable).map(({ id }) => [id, on] as const)]),
  }));

  const outcome = await attempt(call('skills.switch', { ids, on }));
  useCatalog.setState(({ pending }) => ({
    pending: new Map([...pending].filter(([id]) => latestFlip.get(id) !== flip)),
  }));
  const done = outcome && doneOrAsk(outcome);
  // One switch speaks for itself, unless there is more to say.
  if (done && (rows.length > 1 || done.notes.length > 0))
    announceDone(done, done.switched > 1 ? words(messages).switched(done.switched, on) : undefined);
  else if (done) dismissSuccess();
}

export function pinSkills(rows: SkillRow[], pinned: boolean): void {
  const ids = rows.map(({ id }) => id);
  keepRows(ids);
  void perform(call('skills.pin', { ids, pinned }));
}

export function preferCopy({ id }: SkillRow): void {
  keepRows([id]);
  void perform(call('skills.prefer', { id }));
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
