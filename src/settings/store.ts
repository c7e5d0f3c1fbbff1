import type { Change } from '../contract/activity';
import { Failure, isError } from '../contract/notes';
import { savedLike } from '../contract/text';
import { recordChange } from '../changes/log';
import type { Host } from '../system/host';
import { readTextIfPresent } from '../system/read';
import { withLock, writeAtomically } from '../system/write';
import { SETTINGS_LIMIT } from './load';
import { settingsFile, type Settings } from './model';
import { parseSettings } from './parse';
import { applyEdit, type SettingsEdit } from './patch';

/**
 * Locks, re-reads, patches and atomically writes config.yaml. `plan` sees the settings as they are under
 * the lock. Returns the edits that undo the change; there are none if nothing had to change.
 */
export async function editSettings(
  host: Host,
  change: Change,
  plan: (settings: Settings) => SettingsEdit[],
): Promise<SettingsEdit[]> {
  const file = settingsFile(host);
  return withLock(host.home, 'config.yaml', () => {
    const saved = readTextIfPresent(file, SETTINGS_LIMIT) ?? '';
    const { document, settings, problems } = parseSettings(saved, file);
    if (!settings) throw new Failure(problems.find(isError) ?? { code: 'settings-broken' });

    const inverse = plan(settings).flatMap((edit) => applyEdit(document, settings, edit) ?? []);
    if (inverse.length === 0) return [];
    const text = document.toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: true });
    const fault = parseSettings(text, file).problems.find((problem) => problem.code === 'settings-invalid');
    if (fault) throw new Failure({ code: 'bad-setting', detail: fault.detail });

    writeAtomically(file, savedLike(saved, text));
    recordChange(host, change);
    return inverse;
  });
}
