import { app, nativeTheme, type Rectangle } from 'electron';
import Store from 'electron-store';
import type { StoredEndpoints } from '../../src/chat/endpoints';
import {
  DEFAULT_PREFERENCES,
  preferencesSchema,
  type Appearance,
  type Preferences,
} from '../../src/contract/preferences';

interface Stored {
  version: 1;
  preferences: Partial<Preferences>;
  models?: StoredEndpoints;
  window?: Rectangle & { maximized: boolean };
}

/** What is the app's alone. Nothing here is shared with the command line. */
export class AppStore {
  private readonly store = new Store<Stored>({
    name: 'state',
    defaults: { version: 1, preferences: {} },
    clearInvalidConfig: true,
  });
  preferences: Preferences;

  constructor() {
    this.preferences =
      preferencesSchema.safeParse({ ...DEFAULT_PREFERENCES, ...this.store.get('preferences') }).data ??
      DEFAULT_PREFERENCES;
  }

  get appearance(): Appearance {
    const { language } = this.preferences;
    const system = app.getPreferredSystemLanguages()[0]?.startsWith('zh') ? 'zh' : 'en';
    return {
      preferences: this.preferences,
      language: language === 'system' ? system : language,
      version: APP_VERSION,
    };
  }

  applyTheme(): void {
    nativeTheme.themeSource = this.preferences.theme;
  }

  update(changes: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...changes };
    this.store.set('preferences', this.preferences);
    if (changes.theme) this.applyTheme();
  }

  get models(): StoredEndpoints {
    return this.store.get('models') ?? { endpoints: [] };
  }

  set models(models: StoredEndpoints) {
    this.store.set('models', models);
  }

  get window(): Stored['window'] {
    return this.store.get('window');
  }

  set window(state: NonNullable<Stored['window']>) {
    this.store.set('window', state);
  }
}
