import { CircleCheck, SearchX } from 'lucide-react';
import { lazy, Suspense, useDeferredValue, useEffect, useMemo, type ReactNode } from 'react';
import { useSummary } from '../state/catalog';
import { usePreference } from '../state/preferences';
import { useMatchingRows } from '../state/search';
import { NO_FILTERS, setFilters, useSkillsView } from '../state/skills-view';
import { useWords } from '../state/words';
import { Button } from '../ui/controls';
import { Empty, Page } from '../ui/layout';
import { Split } from '../ui/Split';
import { filterRows } from './filter';
import { Footer } from './Footer';
import { messages } from './messages';
import { PageActions } from './PageActions';
import { ProblemList } from './ProblemList';
import { SkillList } from './SkillList';
import { Toolbar } from './Toolbar';
import { Welcome } from './Welcome';
import './skills.css';

const Preview = lazy(() => import('./preview/Preview'));

/** For profiles and the benchmark: the frame with the first rows has been drawn. */
function markListed(): void {
  requestAnimationFrame(() => setTimeout(() => performance.mark('skills-listed')));
}

function NoRows({ isAllWell }: { isAllWell: boolean }): ReactNode {
  const m = useWords(messages);
  return (
    <Empty
      icon={isAllWell ? CircleCheck : SearchX}
      title={isAllWell ? m.allWell : m.noMatch}
      text={!isAllWell && m.noMatchAbout}
    >
      <Button onClick={() => setFilters(NO_FILTERS)}>{m.clearFilters}</Button>
    </Empty>
  );
}

export function SkillsPage(): ReactNode {
  const m = useWords(messages);
  const { filters, kept, current } = useSkillsView();
  const { problems } = useSummary();
  const welcomed = usePreference('welcomed');
  const matching = useMatchingRows(filters.query);
  const filtered = useMemo(() => filterRows(matching, filters, kept), [matching, filters, kept]);
  const { rows } = filtered;
  const currentIndex = useMemo(
    () =>
      Math.max(
        0,
        rows.findIndex(({ id }) => id === current),
      ),
    [rows, current],
  );
  // The list answers a key first; the preview follows.
  const previewed = useDeferredValue(rows[currentIndex]?.id, '');
  useEffect(markListed, []);
  const nearMisses = filters.attention ? problems : [];

  const list = (
    <>
      {nearMisses.length > 0 && (
        <section className="near-misses stack scroll" aria-label={m.nearMisses} tabIndex={0}>
          <h2>{m.nearMisses}</h2>
          <ProblemList problems={nearMisses} />
        </section>
      )}
      {rows.length > 0 ? (
        <SkillList rows={rows} currentIndex={currentIndex} />
      ) : (
        nearMisses.length === 0 && <NoRows isAllWell={filters.attention && !filters.query} />
      )}
      <Footer rows={rows} />
    </>
  );
  return (
    <Page name="skills" about={m.about} fills actions={<PageActions />}>
      <Toolbar filtered={filtered} />
      {!welcomed && <Welcome />}
      <Split
        label={m.resize}
        left={list}
        right={<Suspense>{previewed && <Preview id={previewed} />}</Suspense>}
      />
    </Page>
  );
}
