import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Language } from '../../src/contract/language';
import { useWords } from '../state/words';
import { Split } from '../ui/Split';
import { indexAfterKey, VirtualList } from '../ui/VirtualList';
import { messages } from './messages';

const ROW_HEIGHT = 46;

interface RecordListProps<T> {
  label: string;
  items: T[];
  /** The words of a row, and its button or badge. */
  row: (item: T) => { text: ReactNode; action: ReactNode };
  detail: (item: T) => ReactNode;
}

/** A list beside the details of the row that has the cursor. The cursor stays with its item as others come and go. */
export function RecordList<T extends { id: string }>({
  label,
  items,
  row,
  detail,
}: RecordListProps<T>): ReactNode {
  const m = useWords(messages);
  const [chosen, setChosen] = useState<string>();
  const currentIndex = Math.max(
    0,
    items.findIndex(({ id }) => id === chosen),
  );
  const current = items[currentIndex]!;

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = indexAfterKey(event.key, currentIndex, items.length);
    if (next === undefined) return;
    event.preventDefault();
    setChosen(items[next]?.id);
  };

  const list = (
    <VirtualList
      className="activity"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={items.length}
      aria-activedescendant={`record-${currentIndex}`}
      items={items}
      rowHeight={ROW_HEIGHT}
      reveal={currentIndex}
      onKeyDown={onKeyDown}
    >
      {(item, index, style) => {
        const { text, action } = row(item);
        return (
          <div
            key={item.id}
            id={`record-${index}`}
            role="row"
            className="activity-row across"
            style={style}
            aria-rowindex={index + 1}
            aria-current={item === current}
            onClick={(event) => event.detail === 1 && setChosen(item.id)}
          >
            <div role="gridcell" className="grow">
              {text}
            </div>
            <div role="gridcell">{action}</div>
          </div>
        );
      }}
    </VirtualList>
  );
  return (
    <Split
      label={m.resize}
      left={list}
      right={
        <section key={current.id} className="record-detail" aria-label={m.details}>
          {detail(current)}
        </section>
      }
    />
  );
}

export const whenOf = (time: string, language: Language): string =>
  new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
