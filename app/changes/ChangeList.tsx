import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { isUndoing, type ChangeRow } from '../../src/contract/changes';
import { describeChange } from '../../src/contract/messages/titles';
import { useCatalogVersion } from '../state/catalog';
import { undo } from '../state/changes';
import { useCall } from '../state/use-call';
import { useLanguage, useWords } from '../state/words';
import { Button, classes } from '../ui/controls';
import { Empty, Notice } from '../ui/layout';
import { FailureNotice, Said } from '../ui/notes';
import { FileDiffs } from './FileDiffs';
import { messages, viaNames } from './messages';
import { RecordList, whenOf } from './RecordList';

const SUBJECTS_LISTED = 50;

function When({ change: { time, via } }: { change: ChangeRow }): ReactNode {
  const vias: Partial<Record<string, string>> = useWords(viaNames);
  return (
    <div className="clip muted small">
      {[whenOf(time, useLanguage()), vias[via]].filter(Boolean).join(' · ')}
    </div>
  );
}

/** In the list, the keyboard reaches it through the details. */
function UndoButton({ change, inList }: { change: ChangeRow; inList?: boolean }): ReactNode {
  const m = useWords(messages);
  const title = describeChange(change, useLanguage());
  if (change.state !== 'done') return change.state === 'undone' && <span className="badge">{m.undone}</span>;
  const label = isUndoing(change) ? m.redo : m.undo;
  return (
    <Button
      compact
      tabIndex={inList ? -1 : undefined}
      aria-label={inList ? m.actOn(label, title) : undefined}
      onClick={() => undo(change.id)}
    >
      {label}
    </Button>
  );
}

function Detail({ change }: { change: ChangeRow }): ReactNode {
  const m = useWords(messages);
  const { value: detail, failure } = useCall('activity.detail', { id: change.id }, useCatalogVersion());
  const isBare = detail?.diffs.length === 0 && change.action !== 'trash-delete';
  const source = ['install', 'update'].includes(change.action) && change.detail;
  return (
    <>
      <header className="across">
        <div className="grow">
          <h2 className="wrap">{describeChange(change, useLanguage())}</h2>
          <When change={change} />
        </div>
        <UndoButton change={change} />
      </header>
      <div className="stack scroll" tabIndex={0}>
        <FailureNotice note={failure} />
        {detail?.obstacle && (
          <Notice tone="info">
            <Said note={detail.obstacle} />
          </Notice>
        )}
        {source && <p className="muted small wrap">{m.from(source)}</p>}
        <FileDiffs diffs={detail?.diffs ?? []} />
        {isBare && (
          <ul className="mono muted wrap">
            {change.subjects.slice(0, SUBJECTS_LISTED).map((subject, index) => (
              <li key={index}>{subject}</li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}

export function ChangeList({ changes }: { changes: ChangeRow[] }): ReactNode {
  const m = useWords(messages);
  const language = useLanguage();
  if (changes.length === 0) return <Empty icon={History} title={m.noActivity} text={m.noActivityAbout} />;
  const row = (change: ChangeRow): { text: ReactNode; action: ReactNode } => ({
    text: (
      <>
        <div className={classes('clip', change.state === 'undone' ? 'muted' : 'row-name')}>
          {describeChange(change, language)}
        </div>
        <When change={change} />
      </>
    ),
    action: <UndoButton change={change} inList />,
  });
  return (
    <RecordList label={m.changes} items={changes} row={row} detail={(change) => <Detail change={change} />} />
  );
}
