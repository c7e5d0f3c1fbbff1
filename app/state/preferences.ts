import { create } from 'zustand';
import type { Note } from '../../src/contract/notes';
import type { Appearance, Preferences } from '../../src/contract/preferences';
import { call } from '../bridge';

/** Filled before the first render. */
export const useAppearance = create<Appearance>()(() => ({}) as Appearance);

function show(appearance: Appearance): void {
  document.documentElement.lang = appearance.language === 'zh' ? 'zh-CN' : 'en';
  useAppearance.setState(appearance);
}

/** What could not be read of the app's state, until the user has seen it. */
export const useFaults = create<{ faults: Note[] }>()(() => ({ faults: [] }));

export async function loadPreferences(): Promise<void> {
  const appearance = await call('preferences.get', {});
  useFaults.setState({ faults: appearance.faults });
  show(appearance);
}

export const usePreference = <Key extends keyof Preferences>(key: Key): Preferences[Key] =>
  useAppearance(({ preferences }) => preferences[key]);

export const preferences = (): Preferences => useAppearance.getState().preferences;

export function setPreferences(changes: Partial<Preferences>): void {
  useAppearance.setState({ preferences: { ...preferences(), ...changes } });
  void call('preferences.set', changes).then((saved) => show({ ...saved, preferences: preferences() }));
}
