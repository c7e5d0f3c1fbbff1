import { useRef, useState, type ReactNode } from 'react';
import { setPreferences, usePreference } from '../state/preferences';

const clamp = (share: number): number => Math.max(0.3, Math.min(0.7, share));

/** Two panes with a divider that is dragged or moved with the arrow keys, and remembered. */
export function Split({
  label,
  left,
  right,
}: {
  label: string;
  left: ReactNode;
  right: ReactNode;
}): ReactNode {
  const saved = usePreference('listWidth');
  const [dragged, setDragged] = useState<number>();
  const container = useRef<HTMLDivElement>(null);
  const share = dragged ?? saved;
  return (
    <div ref={container} className="split">
      <div className="split-left" style={{ flexBasis: `${share * 100}%` }}>
        {left}
      </div>
      <div
        className="split-handle"
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-orientation="vertical"
        aria-valuenow={Math.round(share * 100)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragged(saved);
        }}
        onPointerMove={(event) => {
          if (dragged === undefined) return;
          const { left: start, width } = container.current!.getBoundingClientRect();
          setDragged(clamp((event.clientX - start) / width));
        }}
        onLostPointerCapture={() => {
          setPreferences({ listWidth: share });
          setDragged(undefined);
        }}
        onKeyDown={({ key }) => {
          if (key === 'ArrowLeft' || key === 'ArrowRight')
            setPreferences({ listWidth: clamp(share + (key === 'ArrowLeft' ? -0.02 : 0.02)) });
        }}
      />
      {right}
    </div>
  );
}
