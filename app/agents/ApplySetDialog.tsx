import { useState, type ReactNode } from 'react';
import { targetName, type TargetId } from '../../src/contract/sources';
import { PlanView } from '../changes/PlanView';
import { useCatalogVersion, useSummary } from '../state/catalog';
import { accept } from '../state/changes';
import type { DialogProps } from '../state/navigation';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Checkbox, toggled } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';

export default function ApplySetDialog({ name }: DialogProps<'apply-set'>): ReactNode {
  const m = useWords(messages);
  const { agents } = useSummary();
  const [targets, setTargets] = useState(new Set<TargetId>(['skillcase']));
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
        disabled: !isCurrent || !plan?.writes,
        run: () => plan && accept(plan),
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
