import { diff3Merge } from 'node-diff3';
import { lineEndOf } from '../contract/text';

/** The merge can take quadratic time, so a longer text counts as a conflict. */
const LINE_LIMIT = 10_000;

/** `base` with what both others changed in it, or undefined if they changed the same lines. It keeps the line ends of `ours`. */
export function mergeTexts(ours: string, base: string, theirs: string): string | undefined {
  const linesOf = (text: string): string[] => text.split(/\r?\n/);
  if ([ours, base, theirs].some((text) => linesOf(text).length > LINE_LIMIT)) return undefined;
  const regions = diff3Merge(linesOf(ours), linesOf(base), linesOf(theirs));
  if (regions.some(({ conflict }) => conflict)) return undefined;
  return regions.flatMap(({ ok }) => ok ?? []).join(lineEndOf(ours));
}
