import { isMap, isScalar, parseDocument, type Document } from 'yaml';
import type { Diagnostic } from '../contract/notes';

/** Replaces `count` lines, from `line`, with one. */
export interface LineEdit {
  line: number;
  count: number;
  text: string;
}

interface Repairs {
  edits: LineEdit[];
  diagnostics: Diagnostic[];
}

interface ParsedYaml {
  document: Document;
  error?: { detail: string; offset: number };
  /** Nested so deeply that the parser gave up. */
  exhausted?: boolean;
}

/** The failsafe schema keeps `2048` and `1.10` as the text that was typed. */
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;

export function parseYaml(yaml: string): ParsedYaml {
  const document = parseDocument(yaml, OPTIONS);
  const { contents, errors, warnings } = document;
  // YAML takes `!important` for a tag and `*bold*` for an alias, and would drop the word.
  const fault =
    errors[0] ?? warnings.find(({ code, pos }) => code === 'TAG_RESOLVE_FAILED' && yaml[pos[0] + 1] !== '!');
  if (fault) {
    const exhausted = errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION');
    return {
      document,
      exhausted,
      error: { detail: exhausted ? 'it is nested too deeply' : fault.message, offset: fault.pos[0] },
    };
  }
  if (contents === null) return { document };
  if (!isMap(contents))
    return { document, error: { detail: 'it is not a list of keys and values', offset: 0 } };
  for (const { value } of contents.items) {
    const offset = value?.range[0] ?? 0;
    if (isScalar(value) && value.anchor && !yaml.includes(`*${value.anchor}`))
      return { document, error: { detail: 'an anchor has no alias', offset } };
    if (yaml[offset] === '*' && !yaml.includes(`&${yaml.slice(offset + 1, value?.range[1])}`)) {
      return { document, error: { detail: 'an alias has no anchor', offset } };
    }
  }
  return { document };
}

/** Tabs, and the no-break and wide spaces of pasted text, become plain spaces in indentation and after a key. */
export const untab = (text: string): string =>
  text.replace(
    /^([ \t\xa0\u3000]*)((?:-|[\w.-]+:)[\xa0\u3000])?/gm,
    (_, indent: string, key = '') =>
      indent.replace(/[\t\u3000]/g, '  ').replaceAll('\xa0', ' ') + String(key).replace(/.$/, ' '),
  );

/** Mends what keyboards get wrong: tabs for indentation, a full-width colon, no space after the colon. */
export function respellLines(typed: string[], firstLine: number): Repairs & { lines: string[] } {
  const repairs: Repairs = { edits: [], diagnostics: [] };
  let sawTab = false;
  const lines = typed.map((original, index) => {
    const line = firstLine + index;
    let text = untab(original);
    if (text !== original && !sawTab) repairs.diagnostics.push({ code: 'tab-indent', line });
    sawTab ||= text !== original;
    const [start, key] = /^([A-Za-z][\w-]*)(?:：\s*|:(?![ \t]|\/\/|$)\s*)/.exec(text) ?? [];
    if (start && key) {
      text = `${key}: ${text.slice(start.length)}`;
      repairs.diagnostics.push({ code: 'key-separator', key, wide: start.includes('：'), line });
    }
    if (text !== original) repairs.edits.push({ line, count: 1, text });
    return text;
  });
  return { ...repairs, lines };
}

const ENTRY = /^( *(?:- +)?)(?:([\p{L}\p{N}_.-]+) *:(?:[ \t]+|$))?(.*)$/su;
const MISPLACED_KEY =
  /^\s*(?:name|description|version|license|metadata|allowed-tools|user-invocable|disable-model-invocation):\s/;

/** The lines after `index` that continue its value. */
function continuation(lines: string[], index: number, indent: number): string[] {
  let end = index + 1;
  for (let next = end; next < lines.length; next++) {
    const line = lines[next] ?? '';
    if (line.trim() === '') continue;
    const wrapsUnindented = indent === 0 && next === end && /^\p{L}/u.test(line) && !ENTRY.exec(line)?.[2];
    if (line.search(/\S/) <= indent && !/^ *[\]}]/.test(line) && !wrapsUnindented) break;
    end = next + 1;
  }
  return lines.slice(index + 1, end);
}

/** What the author meant by a value that YAML rejects, or undefined when nobody could tell. */
function meaningOf(parts: string[]): string | undefined {
  if (parts.slice(1).some((part) => MISPLACED_KEY.test(part))) return undefined;
  const value = parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
  const first = value[0] ?? '';
  const occurrences = (character: string): number => value.split(character).length;
  if (first === '[' && occurrences('[') !== occurrences(']')) return undefined;
  if (first === '{' && occurrences('{') !== occurrences('}')) return undefined;
  if (first !== '"' && first !== "'") return value;
  const next = value.indexOf(first, 1);
  if (next === -1) return undefined;
  // In `"a" or "b"` the first quote closes early; in `"say "hi" twice"` it wraps the whole value.
  const closesEarly = /^\S.[\s,.:;]/.test(value.slice(next - 1, next + 2));
  return value.endsWith(first) && !closesEarly ? value.slice(1, -1) : value;
}

/** Finds each value that YAML rejects on its own, and quotes it. */
export function findRepairs(lines: string[], firstLine: number): Repairs {
  const repairs: Repairs = { edits: [], diagnostics: [] };
  const usesAliases = [/:\s+&\w/, /:\s+\*[\w-]+\s*$/].every((sign) => lines.some((line) => sign.test(line)));
  let parentKey = '';
  for (let index = 0; index < lines.length; index++) {
    const [whole = '', lead = '', key, value = ''] = ENTRY.exec(lines[index] ?? '') ?? [];
    const isItem = lead.includes('-');
    if (key && !isItem) parentKey = key;
    if ((!key && !isItem) || /^(?:&\S+\s*)?(?:#.*)?$/.test(value)) continue;

    const rest = continuation(lines, index, key ? lead.length : lead.indexOf('-'));
    const line = firstLine + index;
    index += rest.length;
    const isAlias = usesAliases && /^(?:\*[\w-]+\s*$|&)/.test(value);
    if (isAlias || !parseYaml([`key: ${value}`, ...rest].join('\n')).error) continue;
    const meaning = /^[|>][+-]?\s*$/.test(value) ? undefined : meaningOf([value, ...rest]);
    if (meaning === undefined) continue;
    const text = whole.slice(0, whole.length - value.length) + JSON.stringify(meaning);
    repairs.edits.push({ line, count: rest.length + 1, text });
    repairs.diagnostics.push({
      code: 'value-needs-quotes',
      key: key ?? parentKey,
      colon: lead === '' && value.includes(':'),
      line,
    });
  }
  return repairs;
}

/** Applies edits and keeps the number of lines. */
export function applyEdits(lines: string[], edits: LineEdit[], firstLine: number): string[] {
  const edited = [...lines];
  for (const { line, count, text } of edits) {
    edited.fill('', line - firstLine, line - firstLine + count)[line - firstLine] = text;
  }
  return edited;
}
