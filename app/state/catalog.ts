import { create } from 'zustand';
import type { CatalogDelta, CatalogSummary, SkillRow } from '../../src/contract/skills';
import { call, listen } from '../bridge';
import { setPreferences } from './preferences';
import { attempt } from './toasts';

interface CatalogState {
  /** Absent until the first scan is in. */
  summary?: CatalogSummary;
  /** By name. */
  rows: SkillRow[];
  positions: Map<string, number>;
  /** The last version in which a skill came, went or was edited. */
  textVersion: number;
  /** Switches that were flipped and are still being written. */
  pending: Map<string, boolean>;
}

export const useCatalog = create<CatalogState>()(() => ({
  rows: [],
  positions: new Map(),
  textVersion: 0,
  pending: new Map(),
}));

export const rowWithId = ({ rows, positions }: CatalogState, id: string | undefined): SkillRow | undefined =>
  rows[positions.get(id ?? '') ?? -1];

export const useRow = (id: string | undefined): SkillRow | undefined =>
  useCatalog((state) => rowWithId(state, id));

/** For pages, which are shown only once there is a catalog. */
export const useSummary = (): CatalogSummary => useCatalog(({ summary }) => summary!);
export const useCatalogVersion = (): number => useCatalog(({ summary }) => summary?.version ?? 0);

export const isShownOn = ({ pending }: CatalogState, { id, state }: SkillRow): boolean =>
  pending.get(id) ?? state === 'active';

export const useIsOn = (row: SkillRow): boolean => useCatalog((catalog) => isShownOn(catalog, row));

function apply(state: CatalogState, { summary, rows: changed, order }: CatalogDelta): Partial<CatalogState> {
  if (!order && changed.length === 0) return { summary };
  const positions = order ? new Map<string, number>() : state.positions;
  order?.forEach((id, position) => positions.set(id, position));
  const rows = order ? order.map((id) => rowWithId(state, id)!) : [...state.rows];
  for (const row of changed) rows[positions.get(row.id)!] = row;
  const isEdited =
    order !== undefined || changed.some((row) => rowWithId(state, row.id)?.revision !== row.revision);
  return { summary, rows, positions, textVersion: isEdited ? summary.version : state.textVersion };
}

export const rescan = (): void => void attempt(call('catalog.rescan', {}));

export function connectCatalog(): void {
  listen('catalog', (delta) => useCatalog.setState((state) => apply(state, delta)));
  void attempt(call('catalog.open', {}));
  // No watcher hears of a program that was installed meanwhile, or of a change on a network drive.
  window.addEventListener('blur', () => window.addEventListener('focus', rescan, { once: true }));
}

export function openWorkspace(workspace: string | null): void {
  setPreferences({ workspace });
  void attempt(call('catalog.open', { workspace }));
}
