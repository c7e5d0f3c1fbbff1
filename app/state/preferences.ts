import { create } from 'zustand';
import type { Appearance, Preferences } from '../../src/contract/preferences';
import { call } from '../bridge';

/** Filled before the first render. */
export const useAppearance = create<Appearance>()(() => ({}) as Appearance);

function show(appearance: Appearance): void {
  document.documentElement.lang = appearance.language === 'zh' ? 'zh-CN' : 'en';
  useAppearance.setState(appearance);
}

export const loadPreferences = async (): Promise<void> => show(await call('preferences.get', {}));

export const usePreference = <Key extends keyof Preferences>(key: Key): Preferences[Key] =>
  useAppearance(({ preferences }) => preferences[key]);

export const preferences = (): Preferences => useAppearance.getState().preferences;

export function setPreferences(changes: Partial<Preferences>): void {
  useAppearance.setState({ preferences: { ...preferences(), ...changes } });
  void call('preferences.set', changes).then((saved) => show({ ...saved, preferences: preferences() }));
}
