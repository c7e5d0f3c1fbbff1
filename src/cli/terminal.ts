import { styleText } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { cureFor, say, severityOf, type Diagnostic, type Severity } from '../contract/notes';
import { escapeCharacter, visibleLine } from '../contract/visible';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Segment = string | [Style, string];
export type Line = string | Segment[];

const CLEAR_LINE = '\r\x1b[K';
let statusShownAt = 0;

/** A line of progress, which the next output replaces. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || Date.now() - statusShownAt < 100) return;
  statusShownAt = Date.now();
  process.stderr.write(CLEAR_LINE + text);
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  if (statusShownAt) process.stderr.write(CLEAR_LINE);
  statusShownAt = 0;
  const colours = stream.isTTY && stream.hasColors();
  const render = (segment: Segment): string => {
    if (typeof segment === 'string') return visibleLine(segment);
    return colours ? styleText(segment[0], render(segment[1])) : render(segment[1]);
  };
  stream.write(
    lines.map((line) => `${typeof line === 'string' ? render(line) : line.map(render).join('')}\n`).join(''),
  );
}

/** All output goes through these three, so no text from a skill reaches the terminal raw. */
export const print = (lines: Line[]): void => write(process.stdout, lines);
export const tell = (...lines: Line[]): void => write(process.stderr, lines);
export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined);
  process.stdout.write(`${json.replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escapeCharacter)}\n`);
}

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

const isAscii = (text: string): boolean => !/[^ -~]/.test(text);

function widthOf(text: string): number {
  if (isAscii(text)) return text.length;
  return Array.from(text).reduce(
    (width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );
}

/** One line of at most `width` columns. */
export function clip(text: string, width: number): string {
  const start = text.slice(0, width + 1).replace(/\s/g, ' ');
  if (widthOf(start) <= width) return start;
  if (isAscii(start)) return `${start.slice(0, width - 1)}…`;
  let used = 0;
  return `${Array.from(start)
    .filter((character) => (used += widthOf(character)) < width)
    .join('')}…`;
}

const textOf = (segment: Segment): string => (typeof segment === 'string' ? segment : segment[1]);

/** Aligns columns. A very long cell does not widen its column, and the last column may be clipped to fit. */
export function table(rows: Segment[][], { clipLast = false } = {}): Line[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(widthOf(textOf(cell)), 40));
    });
  }
  const columns = process.stdout.columns || 140;
  return rows.map((row) => {
    let used = 0;
    return row.flatMap((cell, column): Segment[] => {
      const text = textOf(cell);
      if (column === row.length - 1) {
        const shown = clipLast ? clip(text, Math.max(20, columns - used)) : text;
        return [typeof cell === 'string' ? shown : [cell[0], shown]];
      }
      const width = widthOf(text);
      const gap = Math.max(0, (widths[column] ?? 0) - width) + 2;
      used += width + gap;
      return [cell, ' '.repeat(gap)];
    });
  });
}

const SEVERITY_STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'dim' };

export function diagnosticLine(file: string, diagnostic: Diagnostic): Line {
  const severity = severityOf(diagnostic);
  return [
    `${file}:${diagnostic.line ?? 1}: `,
    [SEVERITY_STYLES[severity], `${severity} ${diagnostic.code}`],
    `: ${say(diagnostic)} `,
    ['dim', cureFor(diagnostic)],
  ];
}
