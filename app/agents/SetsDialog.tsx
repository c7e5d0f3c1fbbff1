import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { targetName, type SetTarget } from '../../src/contract/sources';
import { call } from '../bridge';
import { OverrideDialog } from '../chat/OverrideDialog';
import { useCatalogVersion, useSummary } from '../state/catalog';
import { goTo, openDialog } from '../state/navigation';
import { attempt, perform } from '../state/toasts';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Dialog } from '../ui/Dialog';
import { Button, Checkbox, IconButton, toggled } from '../ui/controls';
import { Item } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { acceptPlan, PlanView } from './PlanView';
import { saveAsSet } from './actions';
import { messages } from './messages';

function ApplySetDialog({ name }: { name: string }): ReactNode {
  const m = useWords(messages);
  const { agents } = useSummary();
  const [targets, setTargets] = useState(new Set<SetTarget>(['skillcase']));
  const {
    value: plan,
    failure,
    isCurrent,
  } = useCall('sets.plan', { name, targets: [...targets] }, useCatalogVersion());
  return (
    <Dialog
      title={m.applyTo(name)}
      confirm={{
        label: m.apply,
        disabled: !isCurrent || !plan?.changes.length,
        run: () => plan && acceptPlan(plan),
      }}
    >
      <div className="across wrapping">
        {(['skillcase', ...agents] as const).map((target) => (
          <Checkbox
            key={target}
            checked={targets.has(target)}
            onChange={() => setTargets(toggled(targets, target))}
          >
            {targetName(target)}
          </Checkbox>
        ))}
      </div>
      {plan && <PlanView plan={plan} />}
      <FailureNotice note={failure} />
    </Dialog>
  );
}

async function overrideWith(name: string): Promise<void> {
  openDialog(<OverrideDialog proposed={await call('sets.members', { name })} />);
  goTo('chat');
}

export default function SetsDialog(): ReactNode {
  const m = useWords(messages);
  const sets = Object.entries(useSummary().sets);
  return (
    <Dialog title={m.sets}>
      <p className="muted">{m.setsAbout}</p>
      {sets.length > 0 && (
        <div className="card">
          {sets.map(([name, size]) => (
            <Item key={name} title={name} about={m.skillCount(size)}>
              <Button compact onClick={() => void attempt(overrideWith(name))}>
                {m.useInChat}
              </Button>
              <Button compact onClick={() => openDialog(<ApplySetDialog name={name} />)}>
                {m.applySet}
              </Button>
              <IconButton
                compact
                icon={X}
                label={m.removeSet(name)}
                onClick={() => void perform(call('sets.remove', { name }), m.removedSet)}
              />
            </Item>
          ))}
        </div>
      )}
      <Button icon={Plus} onClick={() => saveAsSet()}>
        {m.saveActive}
      </Button>
    </Dialog>
  );
}
