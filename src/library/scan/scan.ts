import fs from 'node:fs';
import path from 'node:path';
import { FINDINGS, type Finding } from '../../contract/library';
import { proseLines } from '../../contract/prose';
import { normalise } from '../../contract/text';
import { visibleLine } from '../../contract/visible';
import type { SkillFile } from '../../skill/parse';
import { listFiles } from '../../skill/resources';
import { MIB, textOf } from '../../system/read';
import { lazy } from '../../system/values';
import { CHARACTER_RULES, RULES, TALKS_ABOUT, type Rule } from './rules';

/** A larger file is reported as not scanned. */
const SIZE_LIMIT = 2 * MIB;
const EXCERPT_LENGTH = 140;
/** For one rule in one file, and for one kind of plain information in one skill. */
const SHOWN = 5;
const LEVELS = ['dangerous', 'caution', 'info'];
const PROGRAM_MAGIC = /^(?:7f454c46|4d5a9000|cffaedfe|cefaedfe|cafebabe)/;
const MEDIA = /\.(?:png|jpe?g|gif|webp|ico|mp[34]|wav|mov|pdf|[ot]tf|woff2?)$/i;

const unscanned = (file: string): Finding => ({
  kind: 'unreadable',
  level: 'caution',
  file,
  line: 1,
  excerpt: '',
});

function lineNumbers(text: string): (offset: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (offset) => starts.findLastIndex((start) => start <= offset) + 1;
}

function matchRules(file: string, text: string, rules: Rule[]): Finding[] {
  const lineAt = lazy(() => lineNumbers(text));
  const prose = lazy(
    () =>
      new Map(
        file.endsWith('.md')
          ? Array.from(proseLines(text), ({ index, text: line }) => [index + 1, line])
          : [],
      ),
  );
  // Every character keeps its place, so offsets still give lines. A table's rows end in a pipe too, and stay apart.
  const commands = text.replace(/\\\n|\|\n(?![|\n])/g, (joint) => (joint.startsWith('|') ? '| ' : '  '));
  const findings: Finding[] = [];
  for (const { kind, pattern, holds } of rules) {
    const excerpts = new Set<string>();
    let blocks = false;
    for (const found of commands.matchAll(pattern)) {
      const lead = found.groups?.lead ?? '';
      const match = lead + found[0];
      const index = found.index - lead.length;
      if (holds?.(match) === false) continue;
      const excerpt = visibleLine(
        match
          .slice(0, EXCERPT_LENGTH)
          .replace(/[ \t\n]+/g, ' ')
          .trim(),
      ).slice(0, EXCERPT_LENGTH);
      const { level: usual } = FINDINGS[kind];
      if (usual === 'info' && excerpts.has(excerpt)) continue;
      const line = lineAt()(index);
      // Anyone can write "never" before a command, so talk lowers a block to a caution and no further.
      const isTalk =
        usual === 'dangerous' &&
        kind !== 'invisible-text' &&
        kind !== 'hidden-instruction' &&
        TALKS_ABOUT.test(prose().get(line) ?? '');
      blocks ||= !isTalk;
      findings.push({ kind, level: isTalk ? 'caution' : usual, file, line, excerpt });
      excerpts.add(usual === 'info' ? excerpt : `${index}`);
      if (excerpts.size >= (blocks ? SHOWN : SHOWN * 40)) break;
    }
  }
  return findings;
}

export function scanFile(file: string, bytes: Buffer): Finding[] {
  const text = textOf(bytes);
  const isProgram = PROGRAM_MAGIC.test(bytes.toString('hex', 0, 4));
  if (text === undefined && !isProgram && MEDIA.test(file)) return [];
  if (isProgram || bytes.length > SIZE_LIMIT) return [unscanned(file)];
  // A stray byte does not stop a shell, so it does not stop the scan.
  return text === undefined
    ? matchRules(file, normalise(bytes.toString('latin1').replaceAll('\0', '')), RULES)
    : matchRules(file, normalise(text), [...RULES, ...CHARACTER_RULES]);
}

/** Worst first, with one finding of a kind for each line and only a few of each kind of plain information. */
export function summarise(findings: Finding[]): Finding[] {
  const [seen, totals] = [new Set<string>(), new Map<string, number>()];
  return findings
    .toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .filter(({ kind, level, file, line, excerpt }) => {
      const [key, total] = [
        level === 'info' ? `${kind} ${excerpt}` : `${kind} ${file}:${line}`,
        totals.get(kind) ?? 0,
      ];
      if (seen.has(key) || total >= (level === 'info' ? SHOWN : SHOWN * 10)) return false;
      seen.add(key);
      totals.set(kind, total + 1);
      return true;
    });
}

/** Scans a skill where it lies. Links to files other than its own SKILL.md are not followed. */
export function scanSkill(skill: SkillFile): Finding[] {
  const { files, partial } = listFiles(skill);
  const findings = files.flatMap((file): Finding[] => {
    const place = path.join(path.dirname(skill.path), file);
    const stats = (place === skill.path ? fs.statSync : fs.lstatSync)(place, { throwIfNoEntry: false });
    if (!stats?.isFile() || (stats.size > SIZE_LIMIT && MEDIA.test(file))) return [];
    return stats.size > SIZE_LIMIT ? [unscanned(file)] : scanFile(file, fs.readFileSync(place));
  });
  return summarise(partial ? [unscanned('.'), ...findings] : findings);
}
