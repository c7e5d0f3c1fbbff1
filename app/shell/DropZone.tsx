import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { pathOfDropped } from '../bridge';

/** Takes files dropped anywhere on the window. */
export function DropZone({ hint, onDrop }: { hint: string; onDrop: (paths: string[]) => void }): ReactNode {
  const [isOver, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
    if (event.type === 'drop') onDrop([...event.dataTransfer.files].map(pathOfDropped).filter(Boolean));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal, capture: true });
    }
    return () => listening.abort();
  }, []);
  return isOver && <div className="drop-zone">{hint}</div>;
}
