import fs from 'node:fs';
import type { StatCache } from '../system/stat-cache';
import type { Host } from '../system/host';
import { diagnosticOf, isMissing, MIB, readText } from '../system/read';
import { DEFAULT_SETTINGS, settingsFile, type LoadedSettings } from './model';
import { parseSettings } from './parse';

export const SETTINGS_LIMIT = 8 * MIB;

export function loadSettings(host: Host, cache: StatCache): LoadedSettings {
  const file = settingsFile(host);
  try {
    const stats = fs.statSync(file);
    const read = (): LoadedSettings => {
      const { settings, problems } = parseSettings(readText(file, SETTINGS_LIMIT, stats), file);
      return { settings, problems };
    };
    return cache.get(file, 'settings', stats, read);
  } catch (error) {
    return isMissing(error)
      ? { settings: DEFAULT_SETTINGS, problems: [] }
      : { problems: [{ ...diagnosticOf(error), path: file }] };
  }
}
