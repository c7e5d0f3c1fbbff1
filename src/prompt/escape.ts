const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Untrusted text as one line that can neither open nor close a tag. */
export const escapeLine = (text: string): string =>
  text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);

export const escapeAttribute = (text: string): string => escapeLine(text).replaceAll('"', '&quot;');

/** A body keeps its markup and code, but cannot close its own wrapper or pose as another of ours. */
export const escapeBody = (text: string): string =>
  text.replace(/<(?=\/?\s{0,8}(?:skill|skill_file|available_skills|pinned_skills)(?:[\s>/]|$))/gi, '&lt;');
