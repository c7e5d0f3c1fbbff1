import { Failure } from '../contract/notes';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isPresent, readTextIfPresent } from '../system/read';
import { updateSharedFile, type SharedFile } from '../system/shared-file';
import { erase, rename, writeLike } from '../system/write';
import { reversed } from './edits';
import type { SettingsFormat } from './formats';
import type { Site } from './journal';
import { editingStep, type SettingsStep } from './plan';
import { hashOfText, type SettingsRecord } from './record';

/** Carrying out an edit of a settings file that other programs write too, and taking it back. */

const sharedFile = ({ path, incoming }: Site, { role, newFileMode }: SettingsFormat): SharedFile => ({
  path,
  staging: incoming,
  isForeign: role === 'foreign',
  newFileMode,
});

/** Returns the step as it was really made: on top of whatever was saved since the plan read the file. */
export async function writeSettings(host: Host, planned: SettingsStep, site: Site): Promise<SettingsStep> {
  const { format } = planned;
  let made: SettingsStep | undefined;
  const stepFrom = (text: string | undefined): SettingsStep | undefined => {
    if (text === planned.before) return planned;
    const current = { text, values: format.read(text, planned.path) };
    const { step, conflicts } = editingStep(planned.path, format, current, planned.edits, {
      overrule: false,
    });
    if (conflicts.length > 0)
      throw new Failure({ code: 'changed-on-disk', path: abbreviate(planned.path, host.userHome) });
    return step;
  };
  const edit = (text: string | undefined): string | undefined => {
    const step = made && text === made.after ? undefined : stepFrom(text);
    if (!step) return text;
    made = step;
    // It also tells a rollback that this step has begun.
    writeLike(site.path, site.outgoing, text ?? '', { flush: false });
    return step.after;
  };
  await updateSharedFile(sharedFile(site, format), edit);
  return made ?? { ...planned, before: planned.after, edits: [] };
}

export async function takeSettingsBack(
  record: SettingsRecord,
  site: Site,
  format: SettingsFormat,
): Promise<void> {
  if (!isPresent(site.outgoing)) return;
  const isAsLeft = hashOfText(readTextIfPresent(site.path)) === record.after;
  // These two need no room on the disk.
  if (isAsLeft && record.before === undefined) return erase(site.path);
  if (isAsLeft && hashOfText(readTextIfPresent(site.outgoing)) === record.before)
    return rename(site.outgoing, site.path);

  await updateSharedFile(sharedFile(site, format), (text) => {
    if (hashOfText(text) === record.before) return text;
    const current = { text, values: format.read(text, record.path) };
    const { step } = editingStep(record.path, format, current, record.edits.map(reversed), {
      overrule: false,
    });
    return step ? step.after : text;
  });
}
