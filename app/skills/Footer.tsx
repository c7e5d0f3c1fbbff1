import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SkillRow } from '../../src/contract/skills';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { Button, IconButton } from '../ui/controls';
import { Menu } from '../ui/Menu';
import { pinSkills, switchSkills } from './actions';
import { messages } from './messages';
import { NO_FILTERS, setFilters, useSkillsView, type StateFilter } from './view-state';
import { sourceName } from '../../src/contract/sources';
import { saveAsSet, switchInAgent } from '../agents/actions';
import { messages as agentMessages } from '../agents/messages';
import { removeSkills } from '../library/actions';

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

function BulkActions({ rows }: { rows: SkillRow[] }): ReactNode {
  const [m, agentWords] = [useWords(messages), useWords(agentMessages)];
  const { agents } = useSummary();
  const ids = rows.map(({ id }) => id);
  return (
    <>
      <strong className="grow">{m.selected(rows.length)}</strong>
      <Button compact onClick={() => void switchSkills(rows, true)}>
        {m.turnOn}
      </Button>
      <Button compact onClick={() => void switchSkills(rows, false)}>
        {m.turnOff}
      </Button>
      <Menu
        label={m.more}
        choices={[
          { label: m.pin, run: () => pinSkills(rows, true) },
          { label: m.unpin, run: () => pinSkills(rows, false) },
          { label: agentWords.saveAsSet, run: () => saveAsSet(ids) },
          ...agents.flatMap((agent) =>
            [true, false].map((on) => ({
              label: `${agentWords.turnIn(sourceName(agent), on)}…`,
              run: () => switchInAgent(agent, ids, on),
            })),
          ),
          { label: m.remove, run: () => removeSkills(ids) },
        ]}
      />
      <IconButton
        compact
        icon={X}
        label={m.clearSelection}
        onClick={() => useSkillsView.setState({ selected: new Set() })}
      />
    </>
  );
}

/** The cost meter, which gives way to bulk actions while rows are selected. */
export function Footer({ rows }: { rows: SkillRow[] }): ReactNode {
  const selected = useSkillsView((view) => view.selected);
  const chosen = selected.size > 0 ? rows.filter(({ id }) => selected.has(id)) : [];
  return (
    <div className="list-footer across wrapping small">
      {chosen.length > 0 ? <BulkActions rows={chosen} /> : <CostMeter />}
    </div>
  );
}
