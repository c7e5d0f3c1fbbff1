import type { Host } from '../system/host';
import { diagnosticOf, MIB, readTextIfPresent } from '../system/read';
import { DEFAULT_SETTINGS, settingsFile, type LoadedSettings } from './model';
import { parseSettings } from './parse';

/** Returns a reader of config.yaml that parses again only when the text has changed. */
export function settingsReader(host: Host): () => LoadedSettings {
  const file = settingsFile(host);
  let last: { text: string | undefined; loaded: LoadedSettings } = {
    text: undefined,
    loaded: { settings: DEFAULT_SETTINGS, problems: [] },
  };
  return () => {
    let text: string | undefined;
    try {
      text = readTextIfPresent(file, 8 * MIB);
    } catch (error) {
      return { problems: [{ ...diagnosticOf(error), path: file }] };
    }
    if (text !== last.text) {
      const { settings, problems } = parseSettings(text ?? '', file);
      last = { text, loaded: { settings, problems } };
    }
    return last.loaded;
  };
}
