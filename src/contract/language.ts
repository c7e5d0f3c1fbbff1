export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];
export type Translated<T> = Record<Language, T>;

/** One message in every language, so a missing translation is a missing argument. */
export function both(en: string, zh: string): Translated<string>;
export function both<A extends unknown[]>(
  en: (...values: A) => string,
  zh: NoInfer<(...values: A) => string>,
): Translated<(...values: A) => string>;
export function both<T>(en: T, zh: T): Translated<T> {
  return { en, zh };
}

/** Groups digits without `Intl`, whose first use costs a command about 20 ms. */
export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${number(value)} ${value === 1 ? noun : plural}`;

/** A list in a sentence: “a, b, c and 2 more”. */
export const SOME_OF = both(
  (items: string[], shown: number) => {
    const rest = items.length > shown ? `${number(items.length - shown)} more` : items.at(-1);
    const named = items.slice(0, Math.min(shown, items.length - 1));
    return named.length > 0 ? `${named.join(', ')} and ${rest}` : (rest ?? '');
  },
  (items, shown) =>
    items.slice(0, shown).join('、') + (items.length > shown ? ` 等 ${number(items.length)} 项` : ''),
);
