/** Text as JSON's `\u` escapes. */
export function escapeCharacters(text: string): string {
  let escaped = '';
  for (let index = 0; index < text.length; index++)
    escaped += `\\u${text.charCodeAt(index).toString(16).padStart(4, '0')}`;
  return escaped;
}

/** Control, direction and tag characters can repaint, reorder or hide text, so they are spelt out. */
const UNSAFE = /\udb40[\udc00-\udc7f]|[^\t -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g;

export const visibleLine = (line: string): string => line.replace(UNSAFE, escapeCharacters);
export const visibleText = (text: string): string => text.split('\n').map(visibleLine).join('\n');
