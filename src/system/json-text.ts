import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { lineEndOf } from '../contract/text';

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
export function append(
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
export function remove(text: string, container: Node, unwanted: (child: Node) => boolean): string {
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
