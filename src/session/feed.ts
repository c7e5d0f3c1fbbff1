import type { Catalog, Skill } from '../catalog/types';
import { countIssues } from '../contract/notes';
import type { CatalogDelta, CatalogSummary, RootSummary, SkillRow } from '../contract/skills';
import { listingOf, pinnedTokens } from '../prompt/listing';
import type { Host } from '../system/host';
import { abbreviate, compareText } from '../system/paths';

const SUMMARY_LENGTH = 140;

export function rowOf(catalog: Catalog, skill: Skill, marks: string): SkillRow {
  const { id, name, head, root, state, reason, pinned, diagnostics } = skill;
  const placed = listingOf(catalog).placed.get(id);
  return {
    id,
    name,
    summary: head.description.slice(0, SUMMARY_LENGTH),
    source: root.source,
    scope: root.scope,
    state,
    reason,
    pinned,
    issues: countIssues(diagnostics),
    tokens: (placed?.tokens ?? 0) + pinnedTokens(skill),
    fit: placed?.fit,
    revision: head.digest,
    marks,
  };
}

export function rootSummaries(host: Host, { discovery }: Catalog): RootSummary[] {
  const counts = new Map<object, number>();
  for (const { locations } of discovery.found) {
    locations.forEach(({ root }, index) => {
      if (root !== locations[index - 1]?.root) counts.set(root, (counts.get(root) ?? 0) + 1);
    });
  }
  return discovery.roots.map((root) => ({
    path: abbreviate(root.path, host.userHome),
    source: root.source,
    scope: root.scope,
    exists: root.real !== undefined,
    count: counts.get(root) ?? 0,
    entry: root.entry,
  }));
}

function isSameRow(a: SkillRow, b: SkillRow): boolean {
  for (const key in a) {
    if (key !== 'reason' && a[key as keyof SkillRow] !== b[key as keyof SkillRow]) return false;
  }
  return JSON.stringify(a.reason) === JSON.stringify(b.reason);
}

/** Remembers what one window has, so that it is sent only what changed. */
export class Feed {
  private sent = new Map<string, SkillRow>();

  delta(summary: CatalogSummary, rows: SkillRow[]): CatalogDelta {
    const { sent } = this;
    let reordered = rows.length !== sent.size || sent.size === 0;
    const changed = rows.filter((row) => {
      const before = sent.get(row.id);
      reordered ||= before?.name !== row.name;
      return !before || !isSameRow(row, before);
    });
    if (!reordered) {
      for (const row of changed) sent.set(row.id, row);
      return { summary, rows: changed };
    }
    this.sent = new Map(rows.map((row) => [row.id, row]));
    // By name and never by state, so that a row stays put when it is switched.
    const order = rows
      .map(({ id, name }) => ({ id, key: name.toLowerCase() }))
      .sort((a, b) => compareText(a.key, b.key))
      .map(({ id }) => id);
    return { summary, rows: changed, order };
  }
}
