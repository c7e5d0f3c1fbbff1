import type { Document } from 'yaml';
import type { SettingsFormat } from '../changes/formats';
import { settingsStep, type SettingsStep } from '../changes/plan';
import { Failure, isError } from '../contract/notes';
import { savedLike } from '../contract/text';
import type { Host } from '../system/host';
import { readTextIfPresent } from '../system/read';
import { asStrings, dig, isSameValue, isTable } from '../system/values';
import { SETTINGS_LIMIT } from './load';
import { DEFAULT_SETTINGS, settingsFile, type Settings } from './model';
import { parseSettings } from './parse';
import { applyEdit, type ConfigEdit } from './patch';

interface Parsed {
  document: Document;
  settings: Settings;
}

function requireParsed(text: string | undefined, file: string): Parsed {
  const { document, settings, problems } = parseSettings(text ?? '', file);
  if (!settings) throw new Failure(problems.find(isError) ?? { code: 'settings-broken' });
  return { document, settings };
}

/** config.yaml as it is on disk now, with edits that are not yet written. */
export class ConfigDraft {
  private readonly original: Settings;
  private parsed: Parsed;
  text: string | undefined;

  constructor(
    private readonly file: string,
    private readonly saved: string | undefined,
  ) {
    this.text = saved;
    this.parsed = requireParsed(saved, file);
    this.original = this.parsed.settings;
  }

  static read(host: Host): ConfigDraft {
    const file = settingsFile(host);
    return new ConfigDraft(file, readTextIfPresent(file, SETTINGS_LIMIT));
  }

  /** With the edits so far. */
  get settings(): Settings {
    return this.parsed.settings;
  }

  edit(edits: ConfigEdit[]): this {
    const { document, settings } = this.parsed;
    if (edits.filter((edit) => applyEdit(document, settings, edit)).length === 0) return this;
    const text = document.toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: true });
    const next = parseSettings(text, this.file);
    const fault = next.problems.find((problem) => problem.code === 'settings-invalid');
    if (!next.settings) throw new Failure({ code: 'bad-setting', detail: fault?.detail ?? '' });
    this.parsed = { document: next.document, settings: next.settings };
    this.text = savedLike(this.saved ?? '', text);
    return this;
  }

  step(): SettingsStep | undefined {
    const before = { text: this.saved, values: { ...this.original } };
    const after = { text: this.text, values: { ...this.settings } };
    // A set is saved whole, so it is undone whole.
    return settingsStep(
      this.file,
      CONFIG_FORMAT,
      before,
      after,
      (keys) => keys.length === 3 && keys[1] === 'sets',
    );
  }
}

function editsToReach(current: unknown, wanted: unknown, keys: string[] = []): ConfigEdit[] {
  if (isSameValue(current, wanted)) return [];
  if (isTable(current) && isTable(wanted))
    return Object.keys({ ...current, ...wanted }).flatMap((key) =>
      editsToReach(dig(current, key), dig(wanted, key), [...keys, key]),
    );
  if (!Array.isArray(current) || !Array.isArray(wanted))
    return [{ key: keys, value: wanted === dig(DEFAULT_SETTINGS, ...keys) ? undefined : wanted }];
  const order = asStrings(wanted);
  const kept = new Set(order);
  return [{ list: keys, add: order, remove: asStrings(current).filter((entry) => !kept.has(entry)), order }];
}

/** Its values are the settings with their defaults, so an undo means the same however the file spells them. */
export const CONFIG_FORMAT: SettingsFormat = {
  name: 'config',
  role: 'own',
  read: (text, file) => ({ ...requireParsed(text, file).settings }),
  write: (text, current, wanted, file) =>
    new ConfigDraft(file, text).edit(editsToReach(current, wanted)).text ?? '',
};
