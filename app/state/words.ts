import type { Language, Translated } from '../../src/contract/language';
import { useAppearance } from './preferences';

type Table = Record<string, Translated<unknown>>;
export type Words<T extends Table> = { [Key in keyof T]: T[Key]['en'] };

const translated: Translated<WeakMap<Table, object>> = { en: new WeakMap(), zh: new WeakMap() };

export const currentLanguage = (): Language => useAppearance.getState().language;
export const useLanguage = (): Language => useAppearance(({ language }) => language);

/** A message file in one language. */
export function words<T extends Table>(table: T, language: Language = currentLanguage()): Words<T> {
  const known =
    translated[language].get(table) ??
    Object.fromEntries(Object.entries(table).map(([key, text]) => [key, text[language]]));
  translated[language].set(table, known);
  return known as Words<T>;
}

export const useWords = <T extends Table>(table: T): Words<T> => words(table, useLanguage());
