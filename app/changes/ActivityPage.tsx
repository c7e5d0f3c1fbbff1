import { useState, type ReactNode } from 'react';
import { call } from '../bridge';
import { useCatalogVersion } from '../state/catalog';
import { perform } from '../state/changes';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Button } from '../ui/controls';
import { Notice, Page } from '../ui/layout';
import { FailureNotice, Said } from '../ui/notes';
import { ChangeList } from './ChangeList';
import { messages } from './messages';
import { TrashList } from './TrashList';
import './activity.css';

export default function ActivityPage(): ReactNode {
  const m = useWords(messages);
  const [view, setView] = useState<'changes' | 'trash'>('changes');
  const { value, failure } = useCall('activity.list', {}, useCatalogVersion());
  const { changes = [], trash = [], faults = [] } = value ?? {};
  const actions = (
    <>
      {view === 'trash' && trash.length > 0 && (
        <Button onClick={() => void perform(call('trash.delete', {}))}>{m.empty}</Button>
      )}
      <div className="view-choice" role="group" aria-label={m.show}>
        <Button look="quiet" aria-pressed={view === 'changes'} onClick={() => setView('changes')}>
          {m.changes}
        </Button>
        <Button look="quiet" aria-pressed={view === 'trash'} onClick={() => setView('trash')}>
          {m.trash(trash.length)}
        </Button>
      </div>
    </>
  );
  return (
    <Page name="activity" about={m.about} fills actions={actions}>
      {(failure ?? faults.length > 0) && (
        <div className="activity-faults stack scroll" tabIndex={0}>
          <FailureNotice note={failure} />
          {faults.map((fault, index) => (
            <Notice key={index} tone="warning">
              <Said note={fault} />
            </Notice>
          ))}
        </div>
      )}
      {value && (view === 'changes' ? <ChangeList changes={changes} /> : <TrashList items={trash} />)}
    </Page>
  );
}
