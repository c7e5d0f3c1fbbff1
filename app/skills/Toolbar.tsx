import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { number } from '../../src/contract/language';
import { SCOPES, STATES } from '../../src/contract/skills';
import { sourceName, SOURCES } from '../../src/contract/sources';
import { useCatalog, useSummary } from '../state/catalog';
import { LIST_ID, SEARCH_ID, setFilters, useSkillsView, type Filters } from '../state/skills-view';
import { useLanguage, useWords } from '../state/words';
import { Button, SearchBox, Select } from '../ui/controls';
import { scopeNames, stateNames } from '../ui/messages';
import type { Filtered } from './filter';
import { messages } from './messages';

export function Toolbar({ filtered: { rows, counts } }: { filtered: Filtered }): ReactNode {
  const [m, language] = [useWords(messages), useLanguage()];
  const filters = useSkillsView((view) => view.filters);
  const total = useCatalog((catalog) => catalog.rows.length);
  const attention = counts.attention + useSummary().problems.length;

  const facet = <Key extends 'state' | 'source' | 'scope'>(
    key: Key,
    any: string,
    values: readonly Exclude<Filters[Key], ''>[],
    nameOf: (value: Exclude<Filters[Key], ''>) => string,
  ): ReactNode => (
    <Select<string>
      label={m[key]}
      value={filters[key]}
      options={[
        ['', any],
        ...values
          .filter((value) => counts[key][value] !== undefined || value === filters[key])
          .map((value) => [value, `${nameOf(value)} (${number(counts[key][value] ?? 0)})`] as const),
      ]}
      onChange={(value) => setFilters({ [key]: value })}
    />
  );

  return (
    <div className="toolbar across wrapping" role="search">
      <SearchBox
        id={SEARCH_ID}
        label={m.search}
        value={filters.query}
        onChange={(query) => setFilters({ query })}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
          event.preventDefault();
          document.getElementById(LIST_ID)?.focus();
        }}
      />
      {facet(
        'state',
        m.anyState,
        [...STATES, 'pinned', 'shortened', 'omitted'],
        (state) => stateNames[state][language],
      )}
      {facet('source', m.anySource, SOURCES, (source) => sourceName(source, language))}
      {facet('scope', m.anyScope, SCOPES, (scope) => scopeNames[scope][language])}
      <Button
        look="quiet"
        icon={TriangleAlert}
        aria-pressed={filters.attention}
        onClick={() => setFilters({ attention: !filters.attention })}
      >
        {m.attention} {attention > 0 && <span className="badge warning">{number(attention)}</span>}
      </Button>
      <span className="toolbar-count muted small" role="status">
        {m.shown(rows.length, total)}
      </span>
    </div>
  );
}
