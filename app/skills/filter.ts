import type { SkillRow } from '../../src/contract/skills';
import type { Filters } from '../state/skills-view';

export interface Filtered {
  rows: SkillRow[];
  /** How many rows each choice would show, given the other filters. */
  counts: Record<'state' | 'source' | 'scope', Partial<Record<string, number>>> & { attention: number };
}

export function filterRows(rows: SkillRow[], filters: Filters, kept: ReadonlySet<string>): Filtered {
  const result: Filtered = { rows: [], counts: { state: {}, source: {}, scope: {}, attention: 0 } };
  const { counts } = result;
  const tally = (facet: Partial<Record<string, number>>, key: string): void =>
    void (facet[key] = (facet[key] ?? 0) + 1);
  for (const row of rows) {
    const needsAttention = row.issues > 0 || row.state === 'unavailable';
    const state =
      !filters.state ||
      filters.state === row.state ||
      filters.state === row.fit ||
      (filters.state === 'pinned' && row.pinned);
    const source = !filters.source || filters.source === row.source;
    const scope = !filters.scope || filters.scope === row.scope;
    const attention = !filters.attention || needsAttention;
    if (source && scope && attention) {
      tally(counts.state, row.state);
      if (row.fit) tally(counts.state, row.fit);
      if (row.pinned) tally(counts.state, 'pinned');
    }
    if (state && scope && attention) tally(counts.source, row.source);
    if (state && source && attention) tally(counts.scope, row.scope);
    if (state && source && scope && needsAttention) counts.attention++;
    if ((state && source && scope && attention) || kept.has(row.id)) result.rows.push(row);
  }
  return result;
}
