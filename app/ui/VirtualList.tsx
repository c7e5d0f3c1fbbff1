import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ComponentProps, type CSSProperties, type ReactNode } from 'react';
import { classes } from './controls';

interface VirtualListProps<T> extends Omit<ComponentProps<'div'>, 'children'> {
  items: readonly T[];
  rowHeight: number;
  /** An index to keep in view. */
  reveal?: number;
  /** Changing it scrolls back to the top. */
  resetKey?: unknown;
  children: (item: T, index: number, style: CSSProperties) => ReactNode;
}

/** Draws only the rows in view. All rows have one height, so its cost does not depend on their number. */
export function VirtualList<T>({
  items,
  rowHeight,
  reveal = -1,
  resetKey,
  children,
  className,
  ...rest
}: VirtualListProps<T>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
    // The first render then has its rows, instead of waiting to be measured.
    initialRect: { width: 0, height: window.innerHeight },
  });
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [resetKey]);
  useEffect(() => {
    if (reveal >= 0) virtualizer.scrollToIndex(reveal);
  }, [reveal, resetKey, virtualizer]);
  return (
    <div ref={scroller} className={classes('scroll', className)} {...rest}>
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) =>
          children(items[index]!, index, {
            position: 'absolute',
            insetInline: 0,
            top: start,
            height: rowHeight,
          }),
        )}
      </div>
    </div>
  );
}

const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** Where a key moves a list's cursor, if it does. */
export function indexAfterKey(key: string, index: number, length: number): number | undefined {
  const step = STEPS[key];
  return step && Math.max(0, Math.min(length - 1, index + step));
}
