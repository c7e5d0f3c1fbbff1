import { lazy, Suspense, useDeferredValue, type ReactNode } from 'react';
import type { SkillRow } from '../../src/contract/skills';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { messages } from './messages';
import { NO_FILTERS, setFilters, useSkillsView, type StateFilter } from '../state/skills-view';

const BulkActions = lazy(() => import('./BulkActions'));

function CostMeter(): ReactNode {
  const m = useWords(messages);
  const { catalogTokens, pinnedTokens, budget, shortened, omitted } = useSummary().cost;
  const link = (state: StateFilter, amount: number, text: (amount: number) => string): ReactNode =>
    amount > 0 && (
      <button type="button" className="link" onClick={() => setFilters({ ...NO_FILTERS, state })}>
        {text(amount)}
      </button>
    );
  return (
    <>
      <meter
        className={omitted > 0 ? 'over' : undefined}
        aria-label={m.meter}
        max={budget}
        value={catalogTokens}
      />
      <span className="muted">{m.cost(catalogTokens, budget)}</span>
      {link('pinned', pinnedTokens, m.pinnedCost)}
      {link('shortened', shortened, m.shortened)}
      {link('omitted', omitted, m.omitted)}
    </>
  );
}

/** The cost meter, which gives way to bulk actions while rows are selected. */
export function Footer({ rows }: { rows: SkillRow[] }): ReactNode {
  const selected = useDeferredValue(useSkillsView((view) => view.selected));
  const chosen = selected.size > 0 ? rows.filter(({ id }) => selected.has(id)) : [];
  return (
    <div className="list-footer across wrapping small">
      <Suspense>{chosen.length > 0 ? <BulkActions rows={chosen} /> : <CostMeter />}</Suspense>
    </div>
  );
}
