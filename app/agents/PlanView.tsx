import type { ReactNode } from 'react';
import type { SwitchPlan } from '../../src/contract/agents';
import type { OfferedPlan } from '../../src/contract/ipc/agents';
import { targetName } from '../../src/contract/sources';
import { call } from '../bridge';
import { closeDialog } from '../state/navigation';
import { announce } from '../state/toasts';
import { useWords, words } from '../state/words';
import { Dialog } from '../ui/Dialog';
import { VirtualList } from '../ui/VirtualList';
import { Notice } from '../ui/layout';
import { Said } from '../ui/notes';
import { agentStates, messages } from './messages';

const ROW_HEIGHT = 26;
const REFUSALS_SHOWN = 3;

export async function acceptPlan({ token, changes }: OfferedPlan): Promise<void> {
  const done = await call('accept', { token });
  closeDialog();
  announce(words(messages).applied(changes.length), { ...done, notes: done.notes.slice(-REFUSALS_SHOWN) });
}

export function PlanView({ plan: { changes, notes, refusals } }: { plan: SwitchPlan }): ReactNode {
  const [m, states] = [useWords(messages), useWords(agentStates)];
  return (
    <>
      {changes.length + notes.length + refusals.length === 0 && <p className="muted">{m.nothingChanges}</p>}
      {changes.length > 0 && (
        <VirtualList
          className="check-list boxed"
          style={{ maxHeight: changes.length * ROW_HEIGHT + 2 }}
          role="group"
          tabIndex={0}
          aria-label={m.changes}
          items={changes}
          rowHeight={ROW_HEIGHT}
        >
          {({ id, name, target, on, alongside }, index, style) => (
            <div key={index} className="across" style={style} title={id}>
              <span className="grow clip">{name}</span>
              {alongside && <span className="badge warning">{m.also}</span>}
              <span className="muted small">{targetName(target)}</span>
              <span className={on ? 'badge good' : 'badge'}>{on ? states.on : states.off}</span>
            </div>
          )}
        </VirtualList>
      )}
      {refusals.slice(0, REFUSALS_SHOWN).map((note, index) => (
        <Notice key={index} tone="warning">
          <Said note={note} />
        </Notice>
      ))}
      {refusals.length > REFUSALS_SHOWN && (
        <p className="muted">{m.moreNotes(refusals.length - REFUSALS_SHOWN)}</p>
      )}
      {notes.map((note, index) => (
        <p key={index} className="muted wrap">
          <Said note={note} />
        </p>
      ))}
    </>
  );
}

export function PlanDialog({ title, plan }: { title: string; plan: OfferedPlan }): ReactNode {
  const m = useWords(messages);
  return (
    <Dialog
      title={title}
      confirm={{
        label: m.apply,
        disabled: plan.changes.length + plan.notes.length === 0,
        run: () => acceptPlan(plan),
      }}
    >
      <PlanView plan={plan} />
    </Dialog>
  );
}
