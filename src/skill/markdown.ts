import { proseLines } from '../contract/prose';

export function firstHeading(body: string): string {
  for (const { text } of proseLines(body)) {
    if (/^ {0,3}#[ \t]+\S/.test(text)) return text.trim().slice(1).replace(/\s#+$/, '').trim();
  }
  return '';
}

export function firstParagraph(body: string): string {
  const lines: string[] = [];
  let previous = -1;
  for (const { text, index } of proseLines(body)) {
    const line = text.trim();
    const isProse = line !== '' && !/^(?:#{1,6}(?:\s|$)|[-=*_]{3,}$|<!--)/.test(line);
    if (lines.length > 0 && (!isProse || index !== previous + 1)) break;
    if (isProse) lines.push(line);
    previous = index;
  }
  return lines.join(' ');
}
