import { Ellipsis } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { stateOfMark, type AgentOverview } from '../../src/contract/agents';
import type { SkillRow } from '../../src/contract/skills';
import { sourceName } from '../../src/contract/sources';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { Menu } from '../ui/Menu';
import { Origin } from '../ui/Origin';
import { indexAfterKey, VirtualList } from '../ui/VirtualList';
import { previewInAgent, switchInAgent } from './actions';
import { AgentReasons, AgentSwitch } from './AgentSwitches';
import { messages } from './messages';

export function AgentGrid({ rows, overview }: { rows: SkillRow[]; overview: AgentOverview[] }): ReactNode {
  const m = useWords(messages);
  const { agents } = useSummary();
  const [cursor, setCursor] = useState({ row: 0, column: 0 });
  const [rowIndex, column] = [
    Math.min(cursor.row, rows.length - 1),
    Math.min(cursor.column, agents.length - 1),
  ];
  const current = rows[rowIndex];

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = indexAfterKey(event.key, rowIndex, rows.length);
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (row !== undefined) setCursor({ row, column });
    else if (sideways) setCursor({ row: rowIndex, column: Math.max(0, column + sideways) });
    else if (event.key === ' ' && current)
      switchInAgent(agents[column]!, current.id, stateOfMark(current.marks[column]) !== 'on');
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div className="agent-row agent-head">
        <strong className="grow">{m.skill}</strong>
        {agents.map((agent) => {
          const { on = 0, tokens = 0 } = overview.find(({ id }) => id === agent) ?? {};
          const all = (wanted: boolean) => () =>
            previewInAgent(
              agent,
              rows.map(({ id }) => id),
              wanted,
            );
          return (
            <div key={agent} className="agent-cell">
              <div className="across">
                <strong className="clip">{sourceName(agent)}</strong>
                <Menu
                  label={m.actionsFor(sourceName(agent))}
                  icon={Ellipsis}
                  choices={[
                    { label: m.allOn(rows.length), run: all(true) },
                    { label: m.allOff(rows.length), run: all(false) },
                  ]}
                />
              </div>
              <span className="muted small">{m.load(on, tokens)}</span>
            </div>
          );
        })}
      </div>
      <VirtualList
        className="skill-list agent-grid"
        role={current && 'grid'}
        tabIndex={0}
        aria-label={current && m.grid}
        aria-description={m.keys}
        aria-rowcount={current && rows.length}
        aria-activedescendant={current && `agent-cell-${rowIndex}-${column}`}
        items={rows}
        rowHeight={32}
        reveal={rowIndex}
        onKeyDown={onKeyDown}
      >
        {(row, index, style) => (
          <div
            key={row.id}
            role="row"
            className="agent-row"
            style={style}
            aria-rowindex={index + 1}
            aria-current={index === rowIndex}
            onClick={() => setCursor((last) => ({ ...last, row: index }))}
          >
            <div role="rowheader" className="grow across">
              <span className="row-name clip">{row.name}</span>
              <Origin of={row} />
            </div>
            {agents.map((agent, place) => (
              <div
                key={agent}
                id={`agent-cell-${index}-${place}`}
                role="gridcell"
                className="agent-cell"
                aria-selected={index === rowIndex && place === column}
                onClick={() => setCursor({ row: index, column: place })}
              >
                <AgentSwitch row={row} agent={agent} state={stateOfMark(row.marks[place])} tabIndex={-1} />
              </div>
            ))}
          </div>
        )}
      </VirtualList>
      {current && (
        <div className="agent-reasons stack small">
          <span className="mono clip">{current.id}</span>
          <AgentReasons id={current.id} />
        </div>
      )}
    </>
  );
}
