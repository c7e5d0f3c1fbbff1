import { diffOfChange } from '../changes/diff';
import { History } from '../changes/log';
import { trashedContent } from '../changes/places';
import { readChangeRecord } from '../changes/record';
import { isConversation, titleIn, transcriptIn } from '../chat/store';
import type { ChangeDetail, ChangeRow, FileDiff } from '../contract/changes';
import type { Note } from '../contract/notes';
import type { Host } from '../system/host';
import { FORMATS } from './formats';

/** The log, as people read it. */

export function listChanges(host: Host, limit: number): { rows: ChangeRow[]; faults: Note[] } {
  const history = new History(host);
  // Version 0.1.0 logged a conversation by its id alone.
  const withTitle = (row: ChangeRow): ChangeRow => {
    const title =
      row.action === 'chat-delete' &&
      !row.names &&
      row.trash?.[0] &&
      titleIn(trashedContent(host, row.trash[0]));
    return title ? { ...row, names: [title] } : row;
  };
  return { rows: history.rows(limit).map(withTitle), faults: history.faults };
}

/** What a change did, file by file. */
export function detailOfChange(host: Host, id: string): ChangeDetail {
  const history = new History(host);
  const change = history.require(id);
  const obstacle =
    history.stateOf(change) === 'final' ? history.obstacleTo(history.chainFrom(change).at(-1)!) : undefined;
  const record = change.action === 'trash-delete' ? undefined : readChangeRecord(host, id);
  if (!record) return { diffs: [], obstacle };
  if ((change.of ?? change).action !== 'chat-delete')
    return { diffs: diffOfChange(host, record, FORMATS), obstacle };

  // Its files are not for people to read.
  const diffs = record.steps
    .filter((step) => step.kind === 'place')
    .map(({ path, after, trash, name = '' }): FileDiff => {
      const folder = [...(trash ? [trashedContent(host, trash)] : []), path].find(isConversation);
      const text = folder && transcriptIn(folder);
      const sides = after ? { before: '', after: text ?? '' } : { before: text ?? '', after: '' };
      return { path: name, kind: after ? 'added' : 'removed', text: text === undefined ? undefined : sides };
    });
  return { diffs, obstacle };
}
