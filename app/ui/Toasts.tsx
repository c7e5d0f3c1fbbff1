import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../bridge';
import { dismiss, perform, useToasts } from '../state/toasts';
import { useWords, words } from '../state/words';
import { Button, IconButton } from './controls';
import { TONE_ICONS } from './layout';
import { messages } from './messages';
import { Said } from './notes';

/** Takes back the change that the toast on show tells of. */
export function undoLast(): void {
  const token = useToasts.getState().toasts.at(-1)?.undo;
  if (token) void perform(call('undo', { token }), words(messages).undone);
}

export function Toasts(): ReactNode {
  const m = useWords(messages);
  const { toasts } = useToasts();
  return (
    <section
      className="toasts stack"
      aria-label={m.notifications}
      aria-live="polite"
      data-react-aria-top-layer
    >
      {toasts.map(({ key, text, notes, undo, failed }) => {
        const Icon = TONE_ICONS[failed ? 'error' : 'good'];
        return (
          <div key={key} className="toast popover across" role={failed ? 'alert' : undefined}>
            <Icon aria-hidden className={failed ? 'error' : 'good'} />
            <div className="grow wrap">
              {text}
              {notes.map((note, index) => (
                <p key={index} className={text && 'muted small'}>
                  <Said note={note} />
                </p>
              ))}
            </div>
            {undo && (
              <Button compact onClick={undoLast}>
                {m.undo}
              </Button>
            )}
            <IconButton compact icon={X} label={m.close} onClick={() => dismiss(key)} />
          </div>
        );
      })}
    </section>
  );
}
