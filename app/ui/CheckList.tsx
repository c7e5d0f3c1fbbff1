import type { ReactNode } from 'react';
import { toggled } from './controls';
import { VirtualList } from './VirtualList';

const ROW_HEIGHT = 28;

interface CheckListProps {
  label: string;
  items: { id: string; name: string; summary: string }[];
  checked: ReadonlySet<string>;
  onChange: (checked: Set<string>) => void;
}

/** A list of any length to choose some skills from. */
export function CheckList({ label, items, checked, onChange }: CheckListProps): ReactNode {
  return (
    <VirtualList
      className="check-list boxed"
      style={{ maxHeight: items.length * ROW_HEIGHT + 2 }}
      role="group"
      aria-label={label}
      items={items}
      rowHeight={ROW_HEIGHT}
    >
      {({ id, name, summary }, _, style) => (
        <label key={id} className="across" style={style}>
          <input
            type="checkbox"
            aria-label={name}
            checked={checked.has(id)}
            onChange={() => onChange(toggled(checked, id))}
          />
          <strong className="clip">{name}</strong>
          <span className="clip muted small">{summary}</span>
        </label>
      )}
    </VirtualList>
  );
}
