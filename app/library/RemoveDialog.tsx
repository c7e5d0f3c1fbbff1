import type { ReactNode } from 'react';
import { call } from '../bridge';
import { closeDialog } from '../state/navigation';
import { announce } from '../state/toasts';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/layout';
import { FailureNotice, Said } from '../ui/notes';
import { messages } from './messages';

export default function RemoveDialog({ ids }: { ids: string[] }): ReactNode {
  const m = useWords(messages);
  const { value: plan, failure } = useCall('skills.planRemoval', { ids });
  const remove = async (): Promise<void> => {
    if (plan) announce(m.removed, await call('accept', { token: plan.token }));
    closeDialog();
  };
  return (
    <Dialog
      title={m.removeTitle}
      confirm={{ label: m.remove, danger: true, disabled: !plan?.removals.length, run: remove }}
    >
      {plan?.notes.map((note) => (
        <Notice key={note.code} tone="info">
          <Said note={note} />
        </Notice>
      ))}
      {plan?.removals.map(({ id, paths, onlyLinks, contains }) => (
        <div key={id} className="wrap">
          <code>{paths.join(', ')}</code>
          {onlyLinks && <p className="muted">{m.onlyLink}</p>}
          {contains.length > 0 && <p className="warning">{m.contains(contains)}</p>}
        </div>
      ))}
      <FailureNotice note={failure} />
    </Dialog>
  );
}
