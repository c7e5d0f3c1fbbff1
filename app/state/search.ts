import { useMemo } from 'react';
import type { SkillRow } from '../../src/contract/skills';
import { useCatalog } from './catalog';
import { useCall } from './use-call';

/** The rows that match a search, best first, or all of them by name. */
export function useMatchingRows(query: string): SkillRow[] {
  const rows = useCatalog((catalog) => catalog.rows);
  const positions = useCatalog((catalog) => catalog.positions);
  const textVersion = useCatalog((catalog) => catalog.textVersion);
  const { value: ids } = useCall('skills.search', query.trim() ? { query } : null, textVersion);
  return useMemo(
    () => ids?.flatMap((id) => rows[positions.get(id) ?? -1] ?? []) ?? rows,
    [ids, rows, positions],
  );
}
