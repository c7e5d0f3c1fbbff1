import { app, nativeTheme } from 'electron';
import type { Appearance, Preferences } from '../../src/contract/preferences';
import { AppState } from '../../src/session/app-state';
import { unique } from '../../src/system/values';

const CHOICES_KEPT = 10;

/** The app's own state, with the parts of it that Electron carries out. */
export class AppStore extends AppState {
  get appearance(): Appearance {
    const { preferences } = this.values;
    const system = app.getPreferredSystemLanguages()[0]?.startsWith('zh') ? 'zh' : 'en';
    const language = preferences.language === 'system' ? system : preferences.language;
    return { preferences, language, version: APP_VERSION, faults: this.faults };
  }

  applyTheme(): void {
    nativeTheme.themeSource = this.values.preferences.theme;
  }

  setPreferences(changes: Partial<Preferences>): void {
    this.update({ preferences: { ...this.values.preferences, ...changes } });
    if (changes.theme) this.applyTheme();
  }

  chooseModel(id: string): void {
    this.update({ chosenModels: unique([id, ...this.values.chosenModels]).slice(0, CHOICES_KEPT) });
  }
}
