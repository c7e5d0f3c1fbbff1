import {
  isAlias,
  isCollection,
  isPair,
  visit,
  isMap,
  isNode,
  isScalar,
  isSeq,
  YAMLMap,
  YAMLSeq,
  type Document,
  type Node,
} from 'yaml';
import { asStrings, dig } from '../system/values';
import type { Settings } from './model';
import { isEmptyValue, splitList } from './parse';

export type ConfigEdit =
  /** Without `order`, additions go last. */
  | { list: string[]; add?: string[]; remove?: string[]; order?: string[] }
  /** Without a value, the key is deleted. */
  | { key: string[]; value?: unknown };

const joinComments = (...comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined;

function commentsOn(node: unknown): string | undefined {
  if (isPair(node)) return joinComments(commentsOn(node.key), commentsOn(node.value));
  if (!isNode(node)) return undefined;
  return joinComments(
    node.commentBefore,
    ...(isCollection(node) ? node.items.flatMap((item) => commentsOn(item) ?? []) : []),
    node.comment,
  );
}

/** Replaces the aliases of `anchors`, and `alias` itself, by copies, so that an edit reaches one place only. */
function detach(document: Document, anchors: Set<string | undefined>, alias?: unknown): void {
  if (!isAlias(alias) && ![...anchors].some(Boolean)) return;
  visit(document, {
    Alias(_, node) {
      if (node !== alias && !anchors.has(node.source)) return undefined;
      return Object.assign(document.createNode(node.toJS(document)), {
        comment: node.comment,
        commentBefore: node.commentBefore,
      });
    },
  });
}

/** The node under `key`, shared with no other place. */
function ownNode(document: Document, map: YAMLMap, key: string, withChildren = false): unknown {
  const node: unknown = map.get(key, true);
  const anchors = new Set([isNode(node) ? node.anchor : undefined]);
  if (withChildren && isNode(node)) visit(node, { Value: (_, { anchor }) => void anchors.add(anchor) });
  detach(document, anchors, node);
  return map.get(key, true);
}

function replace<T extends Node>(document: Document, map: YAMLMap, key: string, node: T): T {
  const comments = commentsOn(ownNode(document, map, key, true));
  if (isScalar(node)) node.comment = comments;
  else node.commentBefore = comments;
  map.set(map.has(key) ? key : document.createNode(key), node);
  return node;
}

function mapAt(document: Document, keys: string[]): YAMLMap {
  if (!isMap(document.contents)) {
    document.commentBefore = joinComments(document.commentBefore, commentsOn(document.contents)) ?? null;
    document.contents = document.createNode({ version: '1' });
  }
  return keys.reduce((map, key) => {
    const node = ownNode(document, map, key);
    return isMap(node) ? node : replace(document, map, key, new YAMLMap());
  }, document.contents as YAMLMap);
}

function listAt(document: Document, keys: string[], effective: string[]): YAMLSeq {
  const map = mapAt(document, keys.slice(0, -1));
  const key = keys.at(-1) ?? '';
  const node = ownNode(document, map, key, true);
  if (isSeq(node)) return node;
  const list = new YAMLSeq();
  const typed = isScalar(node) && !isEmptyValue(node.value) ? splitList(String(node.value)) : effective;
  list.items = typed.map((entry) => document.createNode(entry));
  return replace(document, map, key, list);
}

/** The comments of a removed entry move to the next one, or to the end of the list. */
function removeEntries(list: YAMLSeq, unwanted: Set<string>): void {
  let orphaned: string | undefined;
  list.items = list.items.filter((item) => {
    if (isScalar(item) && unwanted.has(String(item.value))) {
      orphaned = joinComments(orphaned, commentsOn(item));
      return false;
    }
    if (isNode(item) && orphaned) {
      item.commentBefore = joinComments(orphaned, item.commentBefore);
      orphaned = undefined;
    }
    return true;
  });
  list.comment = joinComments(orphaned, list.comment);
}

function deleteKey(document: Document, map: YAMLMap, key: string): void {
  ownNode(document, map, key, true);
  const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key);
  map.comment = joinComments(commentsOn(pair), map.comment);
  map.delete(key);
}

function sortEntries(list: YAMLSeq, order: string[]): void {
  const ranks = new Map(order.map((entry, rank) => [entry, rank]));
  const rankOf = (item: unknown): number =>
    ranks.get(isScalar(item) ? String(item.value) : '') ?? order.length;
  list.items.sort((a, b) => rankOf(a) - rankOf(b));
}

/** Applies one edit, and says whether that changed anything. */
export function applyEdit(document: Document, settings: Settings, edit: ConfigEdit): boolean {
  if ('key' in edit) {
    if (edit.value === undefined && !document.hasIn(edit.key)) return false;
    const map = mapAt(document, edit.key.slice(0, -1));
    const key = edit.key.at(-1) ?? '';
    if (edit.value === undefined) deleteKey(document, map, key);
    else replace(document, map, key, document.createNode(asText(edit.value)));
    return true;
  }
  const current = asStrings(dig(settings, ...edit.list));
  const present = new Set(current);
  const wanted = new Set(edit.add);
  const add = [...wanted].filter((entry) => !present.has(entry));
  const remove = (edit.remove ?? []).filter((entry) => present.has(entry) && !wanted.has(entry));
  if (add.length + remove.length === 0 && !edit.order) return false;

  const list = listAt(document, edit.list, current);
  if (list.items.length === 0) list.flow = false;
  removeEntries(list, new Set(remove));
  for (const entry of add) list.items.push(document.createNode(entry));
  if (edit.order) sortEntries(list, edit.order);
  return true;
}

/** The document is read with the failsafe schema, which knows only text. */
const asText = (value: unknown): unknown =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
