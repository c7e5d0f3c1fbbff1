import { readTrashEntry } from '../../changes/trash';
import type { ChangeRow, ChangeState, TrashItem } from '../../contract/changes';
import { SOME_OF } from '../../contract/language';
import { describeChange } from '../../contract/messages/titles';
import { say } from '../../contract/notes';
import { detailOfChange, listChanges } from '../../core/activity';
import { entryMeant, planRestore } from '../../core/restore';
import { planDelete, readTrashFile, trashFiles, trashItems } from '../../core/trash';
import { planUndo } from '../../core/undo';
import type { Host } from '../../system/host';
import { abbreviate } from '../../system/paths';
import { fileDiffLines, make } from '../change';
import type { Context } from '../context';
import { linesOf, table, tell, type Line } from '../terminal';

const STATE_MARKS: Record<ChangeState, string> = { done: '', undone: ' (undone)', final: '' };

/** Local time, as in 2027-01-02 09:41. */
const shortTime = (time: string): string => new Date(time).toLocaleString('sv').slice(0, 16);

const rowLines = (rows: ChangeRow[]): Line[] =>
  table(
    rows.map((row) => [
      ['bold', row.id],
      ['dim', shortTime(row.time)],
      row.via,
      describeChange(row) + STATE_MARKS[row.state],
    ]),
  );

export function log(context: Context, id: string | undefined, { limit }: { limit: number }): void {
  const { rows, faults } = listChanges(context.host, id === undefined ? limit : Infinity);
  const entries = rows.filter((row) => id === undefined || row.id === id);
  const { diffs, obstacle } =
    id === undefined ? { diffs: undefined, obstacle: undefined } : detailOfChange(context.host, id);
  context.result(
    () => ({ entries: entries.map((row) => ({ ...row, title: describeChange(row) })), diffs }),
    () => [...rowLines(entries), ...fileDiffLines(diffs ?? [])],
  );
  tell(...[...faults, ...(obstacle ? [obstacle] : [])].map((note) => say(note)));
}

export async function undo(context: Context, id?: string): Promise<void> {
  const { plan, change } = await make(context, () => planUndo(context.core, context.view, id));
  const title = describeChange(plan.change);
  context.result(
    () => ({
      change: change?.id,
      undoes: plan.undoes,
      title,
      changes: plan.switches,
      notes: plan.notes.map((note) => say(note)),
      refusals: plan.refusals.map((note) => say(note)),
    }),
    () => [title],
  );
  if (change && !context.flags.json)
    context.afterwords.push(`To take this back in its turn: skillcase undo ${change.id}`);
}

const itemLines = ({ userHome }: Host, items: TrashItem[]): Line[] =>
  table(
    items.map(({ id, time, name, path }) => [
      ['bold', id],
      shortTime(time),
      name,
      ['dim', abbreviate(path, userHome)],
    ]),
  );

export function trashList(context: Context): void {
  const { host } = context;
  const { items, faults } = trashItems(host);
  context.result(
    () => ({ trash: items }),
    () => itemLines(host, items),
  );
  tell(
    ...faults.map((note) => say(note)),
    ...(items.length + faults.length === 0 ? ['The trash is empty.'] : []),
  );
}

const idOf = (context: Context, ref: string): string => entryMeant(context.host, ref, context.resolve(ref));

export async function restore(context: Context, ref?: string): Promise<void> {
  if (ref === undefined) return trashList(context);
  const id = idOf(context, ref);
  const { path: place } = readTrashEntry(context.host, id);
  const { plan, change } = await make(context, () => planRestore(context.core, context.view, id));
  const isRestore = plan.change.action === 'restore';
  const paths = isRestore ? plan.change.subjects.map((subject) => context.resolve(subject)) : [place];
  context.result(
    () => ({ change: change?.id, paths }),
    () =>
      isRestore
        ? plan.change.subjects.map((subject) => `Restored ${subject}`)
        : [describeChange(plan.change)],
  );
}

export function trashView(context: Context, ref: string, wanted?: string): void {
  const id = idOf(context, ref);
  const { files } = trashFiles(context.host, id);
  const file = wanted ?? files[0] ?? '';
  const text = readTrashFile(context.host, id, file);
  context.result(
    () => ({ id, files, file, text }),
    () => linesOf(text),
  );
  const others = files.filter((other) => other !== file);
  if (wanted === undefined && others.length > 0 && !context.flags.json)
    tell(`Also in it: ${SOME_OF.en(others, 20)}`);
}

async function deleteForGood(context: Context, ids?: string[]): Promise<void> {
  // A name may be that of several things in the trash.
  tell(
    ...itemLines(
      context.host,
      trashItems(context.host).items.filter(({ id }) => ids?.includes(id)),
    ),
  );
  const { plan, change } = await make(context, () => planDelete(context.core, ids));
  context.result(
    () => ({ change: change?.id, deleted: plan.change.subjects }),
    () => [change ? `${describeChange(change)}.` : 'There was nothing to delete.'],
  );
}

export const trashDelete = (context: Context, refs: string[]): Promise<void> =>
  deleteForGood(
    context,
    refs.map((ref) => idOf(context, ref)),
  );

export const trashEmpty = (context: Context): Promise<void> => deleteForGood(context);
