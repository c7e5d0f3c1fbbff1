export const escapeCharacter = (character: string): string =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** Control, direction and tag characters can repaint, reorder or hide text, so they are spelt out. */
const UNSAFE = /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

export const visibleLine = (line: string): string => line.replace(UNSAFE, escapeCharacter);
export const visibleText = (text: string): string => text.split('\n').map(visibleLine).join('\n');
