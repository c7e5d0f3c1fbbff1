import { createScanner, findNodeAtLocation, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { lineEndOf } from '../contract/text';
import { identityOf, isSameValue, isTable, type Table } from './values';

/**
 * Edits JSON with comments as text. The library's own editor reformats the lines around a change; these
 * only add or take away characters, so that adding a member and removing it again restores every byte.
 */

export const nodeAt = (text: string, keys: string[]): Node | undefined => {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, keys);
};

const endOf = (node: Node): number => node.offset + node.length;
export const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

export const replaceNode = (text: string, node: Node, source: string): string =>
  text.slice(0, node.offset) + source + text.slice(endOf(node));

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Adds members to the end of an object, or items (whose key is undefined) to the end of an array. */
export function appendMembers(
  text: string,
  container: Node,
  members: [key: string | undefined, value: unknown][],
): string {
  const last = container.children?.at(-1);
  const lineEnd = lineEndOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
  const isMultiline = text.slice(container.offset, last?.offset ?? endOf(container)).includes('\n');
  const newLine = lineEnd + (last ? indentAt(last.offset) : indentAt(container.offset) + unit);
  const written = members.map(([key, value]) => {
    const source = isMultiline
      ? JSON.stringify(value, null, unit).replaceAll('\n', newLine)
      : JSON.stringify(value);
    return `${isMultiline ? newLine : ' '}${key === undefined ? '' : `${JSON.stringify(key)}: `}${source}`;
  });
  if (!last)
    return (
      text.slice(0, container.offset + 1) +
      written.join(',').replace(/^ /, '') +
      text.slice(container.offset + 1)
    );

  const trailingComma = commaAfter(text, last);
  const after = trailingComma === undefined ? endOf(last) : trailingComma + 1;
  // A comment at the end of the last line stays with that line.
  const at =
    after +
    (isMultiline ? (/^(?:[ \t]*\/\*.*?\*\/)*(?:[ \t]*\/\/.*)?/.exec(text.slice(after))?.[0].length ?? 0) : 0);
  const [before, between] = [text.slice(0, after), text.slice(after, at)];
  return trailingComma === undefined
    ? `${before},${between}${written.join(',')}${text.slice(at)}`
    : `${before}${between}${written.join(',')},${text.slice(at)}`;
}

/** Removes children of one container, each with its comma and the space before it. Comments stay. */
export function removeMembers(text: string, container: Node, unwanted: (child: Node) => boolean): string {
  const children = container.children ?? [];
  const cuts: [start: number, end: number][] = [];
  const cutComma = (comma: number | undefined): unknown =>
    comma !== undefined && cuts.push([comma, comma + 1]);
  for (const child of children.filter(unwanted)) {
    const comma = commaAfter(text, child);
    let start = child.offset;
    while (/\s/.test(text[start - 1] ?? '')) start--;
    // The line break that ends a `//` comment goes only if another follows at once.
    const endsComment = text.slice(text.lastIndexOf('\n', start - 1) + 1, start).includes('//');
    const endsLine = /^,?\r?\n/.test(text.slice(endOf(child), endOf(child) + 3));
    const hasOwnComment = /^,?[ \t]*\/[/*]/.test(text.slice(endOf(child), endOf(child) + 80));
    cuts.push([(endsComment && !endsLine) || hasOwnComment ? child.offset : start, endOf(child)]);
    cutComma(comma);
    const lastKept = comma === undefined ? children.findLast((other) => !unwanted(other)) : undefined;
    if (lastKept) cutComma(commaAfter(text, lastKept));
  }
  cuts.sort(([a], [b]) => a - b);
  return [...cuts, [text.length]]
    .map(([start], index) => text.slice(cuts[index - 1]?.[1] ?? 0, start))
    .join('');
}

export const keyOf = (property: Node): string => String(property.children?.[0]?.value);

function rewriteList(text: string, keys: string[], wanted: unknown[]): string {
  const kept = new Set(wanted.map(identityOf));
  let edited = removeMembers(text, nodeAt(text, keys)!, (item) => !kept.has(identityOf(getNodeValue(item))));
  const list = nodeAt(edited, keys)!;
  const items = list.children ?? [];
  // What is missing before each item that is there, and after the last.
  const gaps: unknown[][] = [[]];
  for (const value of wanted) {
    const item = items[gaps.length - 1];
    if (item && isSameValue(getNodeValue(item), value)) gaps.push([]);
    else gaps.at(-1)!.push(value);
  }
  if (gaps.length <= items.length) return replaceNode(edited, list, JSON.stringify(wanted));
  const last = gaps.pop()!;
  if (last.length > 0)
    edited = appendMembers(
      edited,
      list,
      last.map((value) => [undefined, value]),
    );
  // From the end, so that the offsets of the earlier items hold.
  for (const [index, gap] of [...gaps.entries()].reverse()) {
    if (gap.length === 0) continue;
    const { offset } = items[index]!;
    const space = /\r?\n[ \t]*$/.exec(edited.slice(Math.max(0, offset - 80), offset))?.[0] ?? ' ';
    const written = gap.map((value) => `${JSON.stringify(value)},${space}`).join('');
    edited = edited.slice(0, offset) + written + edited.slice(offset);
  }
  return edited;
}

function rewriteObject(text: string, keys: string[], current: Table, wanted: Table): string {
  const changed = Object.keys(wanted).filter(
    (key) => Object.hasOwn(current, key) && !isSameValue(current[key], wanted[key]),
  );
  let edited = text;
  const replaced = new Set<string>();
  for (const key of changed) {
    const from = current[key];
    const to = wanted[key];
    if (isTable(from) && isTable(to)) edited = rewriteObject(edited, [...keys, key], from, to);
    else if (Array.isArray(from) && Array.isArray(to)) edited = rewriteList(edited, [...keys, key], to);
    else replaced.add(key);
  }
  for (const property of (nodeAt(edited, keys)!.children ?? []).toReversed()) {
    const key = keyOf(property);
    if (replaced.has(key)) edited = replaceNode(edited, property.children![1]!, JSON.stringify(wanted[key]));
  }
  const added = Object.entries(wanted).filter(([key]) => !Object.hasOwn(current, key));
  if (added.length > 0) edited = appendMembers(edited, nodeAt(edited, keys)!, added);
  return removeMembers(edited, nodeAt(edited, keys)!, (property) => !Object.hasOwn(wanted, keyOf(property)));
}

/** Text that reads as `wanted`, changed only where `current` differs from that. */
export const rewriteJson = (text: string, current: Table, wanted: Table): string =>
  rewriteObject(nodeAt(text, []) ? text : `${text}{\n}\n`, [], current, wanted);
