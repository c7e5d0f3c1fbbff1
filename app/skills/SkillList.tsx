import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { isSwitchable, type SkillRow } from '../../src/contract/skills';
import { isShownOn, useCatalog } from '../state/catalog';
import { focusSearch, LIST_ID, moveTo, useSkillsView } from '../state/skills-view';
import { useWords } from '../state/words';
import { popUp } from '../ui/context-menu';
import { toggled } from '../ui/controls';
import { indexAfterKey, VirtualList } from '../ui/VirtualList';
import { pinSkills, preferCopy, rowChoices, switchSkills } from './actions';
import { messages } from './messages';
import { RowCells } from './Row';

const ROW_HEIGHT = 46;

export function SkillList({ rows, currentIndex }: { rows: SkillRow[]; currentIndex: number }): ReactNode {
  const m = useWords(messages);
  const { selected, anchor, filters } = useSkillsView();
  const current = rows[currentIndex];
  const targets = (row: SkillRow): SkillRow[] =>
    selected.has(row.id) ? rows.filter(({ id }) => selected.has(id)) : [row];

  const go = (index: number, extend: boolean): void => {
    const { id } = rows[index]!;
    if (!extend) return moveTo(id);
    const anchored = rows.findIndex((row) => row.id === anchor);
    const from = anchored === -1 ? currentIndex : anchored;
    const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    useSkillsView.setState({
      current: id,
      anchor: rows[from]?.id,
      selected: new Set(range.map((row) => row.id)),
    });
  };

  const toggleSelected = (id: string): void =>
    useSkillsView.setState({ current: id, anchor: id, selected: toggled(selected, id) });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!current) return;
    const next = indexAfterKey(event.key, currentIndex, rows.length);
    const key = (event.ctrlKey || event.metaKey ? 'Mod+' : '') + event.key.toLowerCase();
    const isOn = isShownOn(useCatalog.getState(), current);
    const actions: Partial<Record<string, () => unknown>> = {
      ' ': () =>
        current.state === 'shadowed' && selected.size < 2
          ? preferCopy(current)
          : (isSwitchable(current) || selected.size > 1) && switchSkills(targets(current), !isOn),
      p: () => pinSkills(targets(current), !current.pinned),
      x: () => toggleSelected(current.id),
      '/': focusSearch,
      enter: () => document.querySelector<HTMLElement>('.preview [role=tab][aria-selected=true]')?.focus(),
      escape: () => moveTo(current.id),
      'Mod+a': () => useSkillsView.setState({ selected: new Set(rows.map(({ id }) => id)) }),
    };
    if (next === undefined && !actions[key]) return;
    event.preventDefault();
    if (next === undefined) actions[key]?.();
    else go(next, event.shiftKey);
  };

  const onClick = (event: MouseEvent, row: SkillRow, index: number): void => {
    const target = event.target as HTMLElement;
    // Focus stays on the list, since a row's own controls vanish when it scrolls away.
    document.getElementById(LIST_ID)?.focus({ preventScroll: true });
    if (target.closest('button')) return;
    if (!event.shiftKey && (event.ctrlKey || event.metaKey || target.closest('.row-check')))
      toggleSelected(row.id);
    else go(index, event.shiftKey);
  };

  return (
    <VirtualList
      id={LIST_ID}
      className={selected.size > 0 ? 'skill-list selecting' : 'skill-list'}
      role="grid"
      tabIndex={0}
      aria-label={m.list}
      aria-description={m.keys}
      aria-rowcount={rows.length}
      aria-multiselectable
      aria-activedescendant={`skill-row-${currentIndex}`}
      items={rows}
      rowHeight={ROW_HEIGHT}
      reveal={currentIndex}
      resetKey={filters}
      onKeyDown={onKeyDown}
    >
      {(row, index, style) => (
        <div
          key={row.id}
          id={`skill-row-${index}`}
          role="row"
          className="skill-row"
          style={style}
          aria-rowindex={index + 1}
          aria-selected={selected.has(row.id)}
          aria-current={row === current}
          data-state={row.state}
          onClick={(event) => onClick(event, row, index)}
          onContextMenu={() => void popUp(rowChoices(targets(row)))}
        >
          <RowCells row={row} isSelected={selected.has(row.id)} />
        </div>
      )}
    </VirtualList>
  );
}
