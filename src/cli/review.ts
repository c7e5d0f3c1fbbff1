import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { count } from '../contract/language';
import { FINDINGS, type Finding, type FindingLevel, type Review } from '../contract/library';
import { REVIEW_STATUSES } from '../contract/messages/reviews';
import { say } from '../contract/notes';
import type { TextChange } from '../contract/skills';
import { linesOf, type Line, type Style } from './terminal';

const FILES_SHOWN = 30;
const DIFF_LIMIT_MS = 2000;
const STYLES: Record<FindingLevel, Style> = { dangerous: 'red', caution: 'yellow', info: 'dim' };

const findingLine = ({ level, kind, file, line, excerpt }: Finding): Line => [
  '  ',
  [STYLES[level], level],
  ` ${file}:${line} ${FINDINGS[kind].en}`,
  ['dim', excerpt && `: ${excerpt}`],
];

export function reviewLines({ id, name, source, commit, status, files, leftOut, findings }: Review): Line[] {
  const heading: Line = [['bold', name], ` ${REVIEW_STATUSES[status].en.toLowerCase()} `, ['dim', id]];
  if (status === 'current' || status === 'refused') return [heading];
  return [
    heading,
    `  from ${source}${commit ? ` at ${commit.slice(0, 12)}` : ''}`,
    ...files
      .slice(0, FILES_SHOWN)
      .map((file): Line => [
        `  ${file.path} `,
        ['dim', `${count(file.size, 'byte')}${file.executable ? ', executable' : ''}`],
      ]),
    ...(files.length > FILES_SHOWN ? [`  …and ${count(files.length - FILES_SHOWN, 'more file')}`] : []),
    ...(leftOut.length > 0 ? [`  ${say({ code: 'left-out', files: leftOut })}`] : []),
    ...findings.map(findingLine),
  ];
}

export const patchOf = ({ path, before, after }: TextChange): string =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, {
    timeout: DIFF_LIMIT_MS,
    headerOptions: FILE_HEADERS_ONLY,
  }) ?? `${path} differs in too many lines to show.`;

export const diffLines = (changes: TextChange[]): Line[] =>
  changes
    .flatMap((change) => linesOf(patchOf(change)))
    .map((line) => (/^[+-]/.test(line) ? [[line.startsWith('+') ? 'green' : 'red', line]] : line));
