import type { Host } from '../system/host';
import { isLink, readTextIfPresent } from '../system/read';
import { dig, identityOf, isSameValue, type Table } from '../system/values';
import { applyEdits, reversed, type Edit } from './edits';
import type { SettingsFormat } from './formats';
import type { History } from './log';
import { mergeTexts } from './merge';
import { replacementCopy, trashedContent } from './places';
import { editingStep, type SettingsStep } from './plan';
import { hashOfText, readableRecord, type SettingsRecord } from './record';

/** Taking one change out of a settings file: to the very bytes where that can be, and else by its inverse edits. */

const copyIn = (host: Host, { trash }: SettingsRecord, fileOf: typeof trashedContent): string | undefined =>
  trash === undefined ? undefined : readTextIfPresent(fileOf(host, trash));

/** The step back to the earlier text, if the file is just as the change left it and that text is at hand. */
function exactStep(
  host: Host,
  record: SettingsRecord,
  format: SettingsFormat,
  text: string | undefined,
): SettingsStep | undefined {
  const { path, before, after, splice } = record;
  // The file that the change made has since become a link, and what that leads to is the user's.
  if (hashOfText(text) !== after || (before === undefined && isLink(path))) return undefined;
  const spliced =
    splice &&
    (text ?? '').slice(0, splice.at) +
      splice.removed +
      (text ?? '').slice(splice.at + splice.inserted.length);
  const earlier = before === undefined ? undefined : (spliced ?? copyIn(host, record, trashedContent));
  if (hashOfText(earlier) !== before) return undefined;
  return { kind: 'settings', path, format, before: text, after: earlier, edits: record.edits.map(reversed) };
}

/** The same step, with each entry coming back as it was written, comments and all, if a merge of lines can do that. */
function asWritten(host: Host, record: SettingsRecord, step: SettingsStep): SettingsStep {
  const base = copyIn(host, record, replacementCopy);
  const earlier = copyIn(host, record, trashedContent);
  const merged =
    step.before !== undefined && base !== undefined && earlier !== undefined
      ? mergeTexts(step.before, base, earlier)
      : undefined;
  if (merged === undefined) return step;
  try {
    return isSameValue(step.format.read(merged, step.path), step.format.read(step.after, step.path))
      ? { ...step, after: merged }
      : step;
  } catch {
    // Lines can merge into text that does not parse.
    return step;
  }
}

/** The tables and lists of a file that any change made only to hold its entries. */
export type MadeHolders = (file: string) => Edit[];

/** A holder outlives the undo of the change that made it if others have entries in it, and goes with the last of those. */
function withEmptiedHolders(current: Table, edits: Edit[], made: () => Edit[]): Edit[] {
  const { values } = applyEdits(current, edits, { overrule: true });
  const isEmptied = (keys: string[]): boolean => ['{}', '[]'].includes(identityOf(dig(values, ...keys)));
  const leavesEmpty = edits.some(({ keys }) => isEmptied(keys) || isEmptied(keys.slice(0, -1)));
  const isAbove = (holder: Edit): boolean =>
    edits.some(({ keys }) => holder.keys.every((key, index) => keys[index] === key));
  return leavesEmpty ? [...edits, ...made().filter(isAbove).map(reversed)] : edits;
}

/** `wanted` are those of the record's edits that are to go back. One that is in conflict is overruled, and named. */
export function reverseSettings(
  host: Host,
  record: SettingsRecord,
  format: SettingsFormat,
  wanted: Edit[],
  madeHolders: MadeHolders,
): { step?: SettingsStep; conflicts: Edit[] } {
  const text = readTextIfPresent(record.path);
  const exact = wanted.length === record.edits.length ? exactStep(host, record, format, text) : undefined;
  if (exact) return { step: exact.after === text ? undefined : exact, conflicts: [] };

  const values = format.read(text, record.path);
  const inverse = wanted.map(reversed);
  const edits =
    format.role === 'foreign' ? withEmptiedHolders(values, inverse, () => madeHolders(record.path)) : inverse;
  const { step, conflicts } = editingStep(record.path, format, { text, values }, edits, { overrule: true });
  return { step: step && asWritten(host, record, step), conflicts };
}

export function holdersMadeIn(host: Host, history: History): MadeHolders {
  const holdersOf = (id: string, file: string): Edit[] => {
    const steps = readableRecord(host, id)?.steps.filter((step) => step.kind === 'settings') ?? [];
    return steps
      .filter(({ path }) => path === file)
      .flatMap(({ edits }) => edits.filter((edit) => edit.kind === 'holder' && edit.isMade));
  };
  return (file) =>
    history.changes
      .filter(({ targets }) => targets?.some((target) => target !== 'skillcase'))
      .flatMap(({ id }) => holdersOf(id, file));
}
