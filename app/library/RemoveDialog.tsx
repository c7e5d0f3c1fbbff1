import { useState, type ReactNode } from 'react';
import { messages as changeMessages } from '../changes/messages';
import { PlanView } from '../changes/PlanView';
import { accept } from '../state/changes';
import type { DialogProps } from '../state/navigation';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Checkbox } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';

export default function RemoveDialog({ ids }: DialogProps<'remove'>): ReactNode {
  const m = useWords(messages);
  const { askRemove, remove } = useWords(changeMessages);
  const [areNamed, setNamed] = useState(ids.length === 1);
  const { value: plan, failure, isCurrent } = useCall('skills.planRemoval', { ids, areNamed });
  const hasOthers = ids.length > 1 && (areNamed || plan?.notes.some(({ code }) => code === 'bulk-skips'));
  return (
    <Dialog
      title={askRemove}
      confirm={{
        label: remove,
        danger: true,
        disabled: !isCurrent || !plan?.writes,
        run: () => plan && accept(plan),
      }}
    >
      {plan && <PlanView plan={plan} />}
      {hasOthers && (
        <Checkbox checked={areNamed} onChange={setNamed}>
          {m.removeOthers}
        </Checkbox>
      )}
      <FailureNotice note={failure} />
    </Dialog>
  );
}
