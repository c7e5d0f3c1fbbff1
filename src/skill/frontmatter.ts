import { isMap, isNode, isScalar, type Node } from 'yaml';
import { messageOf, type Diagnostic } from '../contract/notes';
import type { Table } from '../system/values';
import { applyEdits, findRepairs, parseYaml, respellLines, type LineEdit } from './repair';

const FRONTMATTER_LIMIT = 128 * 1024;
const REPAIR_LINE_LIMIT = 1000;

export interface Field {
  key: string;
  value: unknown;
  /** The value as it was typed. */
  source: string;
  line: number;
  /** What a ` #` took from the end of a plain value. */
  comment?: string;
}

export interface Frontmatter {
  present: boolean;
  /** By canonical key. */
  fields: Map<string, Field>;
  /** Every key as it was written. */
  data: Table;
  body: string;
  bodyLine: number;
  diagnostics: Diagnostic[];
  /** Edits to the file that make it say, in plain YAML, what was read. */
  repairs: LineEdit[];
}

export const canonicalKey = (key: string): string => key.replaceAll('_', '-');

function countLines(text: string, from = 0, to = text.length): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at !== -1 && at < to; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

const COMMENTS_LIMIT = 4096;
const COMMENTS =
  /^(\s*(?:(?:<!--(?:(?!-->)[^])*-->\s*)+|(?:#.*\n\s*)+))(?<=\n)---[^\S\n]*\n(?=(?:(?:[\w-]+:|[ \t#]).*\n)*?(?:name|description):)/;

/** A licence or a generator's note often stands first. The fields tell that from a heading above a rule. */
const openingAfterComments = (text: string): RegExpExecArray | null =>
  COMMENTS.exec(text.slice(0, COMMENTS_LIMIT));

/** Splits normalised text into frontmatter and body. Never throws: trouble becomes diagnostics. */
export function readFrontmatter(text: string): Frontmatter {
  const result: Frontmatter = {
    present: false,
    fields: new Map(),
    data: {},
    body: text,
    bodyLine: 1,
    diagnostics: [],
    repairs: [],
  };
  const opening = /^(\s*)---[^\S\n]*(?:\n|$)/.exec(text) ?? openingAfterComments(text);
  if (!opening) return result;

  result.present = true;
  const fenceLine = countLines(opening[1] ?? '') + 1;
  const comments = opening[1]?.trim();
  if (opening[1]) {
    result.diagnostics.push({
      code: comments ? 'comment-before-frontmatter' : 'blank-before-frontmatter',
      line: 1,
    });
    result.repairs.push({ line: 1, count: fenceLine, text: '---' });
  }
  const closingFence = /(?<=\n)---[^\S\n]*(?:\n|$)/g;
  closingFence.lastIndex = opening[0].length;
  const closing = closingFence.exec(text);
  if (!closing) {
    result.diagnostics.push({ code: 'frontmatter-unclosed', line: fenceLine });
    return result;
  }
  const yaml = text.slice(opening[0].length, closing.index);
  result.body = text.slice(closingFence.lastIndex);
  result.bodyLine = fenceLine + countLines(yaml) + 2;
  // A YAML comment stays one only inside the frontmatter, and a Markdown one only below it.
  if (comments?.startsWith('#')) result.repairs[0] = { line: 1, count: fenceLine, text: `---\n${comments}` };
  else if (comments) result.repairs.push({ line: result.bodyLine - 1, count: 1, text: `---\n${comments}` });
  if (yaml.length > FRONTMATTER_LIMIT)
    result.diagnostics.push({ code: 'frontmatter-too-large', line: fenceLine });
  else readFields(yaml, fenceLine + 1, result);
  return result;
}

function readFields(typed: string, firstLine: number, result: Frontmatter): void {
  let yaml = typed;
  let parsed = parseYaml(yaml);
  if (parsed.error && !parsed.exhausted && countLines(typed) <= REPAIR_LINE_LIMIT) {
    const typedLines = typed.split('\n');
    const respelt = respellLines(typedLines, firstLine);
    const quoted = findRepairs(respelt.lines, firstLine);
    // Blank lines take the place of joined ones, so that line numbers stay true.
    const lines = applyEdits(respelt.lines, quoted.edits, firstLine);
    yaml = lines.join('\n');
    parsed = parseYaml(yaml);
    if (!parsed.error) {
      const isQuoted = (line: number): boolean =>
        quoted.edits.some((edit) => line >= edit.line && line < edit.line + edit.count);
      result.diagnostics.push(...respelt.diagnostics, ...quoted.diagnostics);
      result.repairs.push(...respelt.edits.filter((edit) => !isQuoted(edit.line)), ...quoted.edits);
    }
  }
  const { document, error } = parsed;
  if (error) {
    const line = firstLine + countLines(yaml, 0, Math.min(error.offset, yaml.length - 1));
    result.diagnostics.push({ code: 'yaml-invalid', detail: error.detail, line });
    return;
  }
  try {
    // The round trip refuses an alias that contains itself.
    result.data = (JSON.parse(JSON.stringify(document.toJS())) ?? {}) as Table;
  } catch (thrown) {
    const detail = messageOf(thrown).split('\n')[0] ?? '';
    result.diagnostics.push({ code: 'yaml-invalid', detail, line: firstLine });
    return;
  }
  if (!isMap(document.contents)) return;

  let [line, counted] = [firstLine, 0];
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key)) continue;
    const start = key.range?.[0] ?? counted;
    line += countLines(yaml, counted, start);
    counted = start;
    const name = String(key.value);
    if (result.fields.has(canonicalKey(name)))
      result.diagnostics.push({ code: 'duplicate-key', key: name, line });
    result.fields.set(canonicalKey(name), {
      key: name,
      value: result.data[name],
      line,
      ...asTyped(yaml, isNode(value) ? value : undefined),
    });
  }
}

function asTyped(yaml: string, node: Node | undefined): Pick<Field, 'source' | 'comment'> {
  const [start, end] = node?.range ?? [0, 0];
  const source = yaml.slice(start, end);
  if (!isScalar(node) || node.type !== 'PLAIN' || !node.comment) return { source };
  const comment = /^[ \t]*(#.*)/.exec(yaml.slice(end))?.[1];
  return comment ? { source, comment: comment.trimEnd() } : { source };
}
