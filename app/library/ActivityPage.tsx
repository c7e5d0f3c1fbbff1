import { History, Trash2 } from 'lucide-react';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { ACTIONS, type AuditEntry, type TrashItem } from '../../src/contract/activity';
import { call } from '../bridge';
import { useCatalogVersion } from '../state/catalog';
import { perform } from '../state/toasts';
import { useCall } from '../state/use-call';
import { useLanguage, useWords } from '../state/words';
import { Button, Select } from '../ui/controls';
import { Empty, Page } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { VirtualList } from '../ui/VirtualList';
import './activity.css';
import { messages, viaNames } from './messages';

type Line = Pick<AuditEntry, 'time' | 'action' | 'subjects' | 'detail' | 'trash'> & { via?: string };

function LineView({
  line,
  kept,
  style,
  onOpenTrash,
}: {
  line: Line;
  kept: TrashItem[];
  style: CSSProperties;
  onOpenTrash: () => void;
}): ReactNode {
  const [m, language] = [useWords(messages), useLanguage()];
  const vias: Partial<Record<string, string>> = useWords(viaNames);
  const {
    time,
    action,
    subjects: [subject, ...others],
    detail,
    via = '',
  } = line;
  const [item] = kept;
  return (
    <div className="activity-row across" style={style}>
      <div className="grow">
        <div className="clip">
          <span className="row-name">{ACTIONS[action][language]}</span>{' '}
          <span className="muted">{detail}</span>
        </div>
        <div className="clip mono muted" title={subject}>
          {subject} {others.length > 0 && m.andMore(others.length)}
        </div>
      </div>
      {item && kept.length === 1 && (
        <Button
          compact
          aria-label={m.restoreItem(item.path)}
          onClick={() => void perform(call('trash.restore', { id: item.id }), m.restored(item.path))}
        >
          {m.restore}
        </Button>
      )}
      {kept.length > 1 && (
        <Button compact onClick={onOpenTrash}>
          {m.trash(kept.length)}
        </Button>
      )}
      <div className="activity-when muted small">
        <div>{new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })}</div>
        {vias[via]}
      </div>
    </div>
  );
}

export default function ActivityPage(): ReactNode {
  const m = useWords(messages);
  const [view, setView] = useState<'all' | 'trash'>('all');
  const { value, failure } = useCall('activity.list', {}, useCatalogVersion());
  const trash = new Map(value?.trash.map((item) => [item.id, item]));
  const lines: Line[] | undefined =
    view === 'all'
      ? value?.entries
      : value?.trash.map(({ id, time, action, path }) => ({ time, action, subjects: [path], trash: [id] }));
  const choice = (
    <Select
      label={m.show}
      value={view}
      options={[
        ['all', m.allChanges],
        ['trash', m.trash(trash.size)],
      ]}
      onChange={setView}
    />
  );
  return (
    <Page name="activity" about={m.activityAbout} fills actions={choice}>
      <FailureNotice note={failure} />
      {lines?.length === 0 ? (
        <Empty
          icon={view === 'all' ? History : Trash2}
          title={view === 'all' ? m.noActivity : m.emptyTrash}
          text={m.noActivityAbout}
        />
      ) : (
        <VirtualList className="activity" tabIndex={0} items={lines ?? []} rowHeight={50} resetKey={view}>
          {(line, index, style) => (
            <LineView
              key={index}
              line={line}
              kept={line.trash?.flatMap((id) => trash.get(id) ?? []) ?? []}
              style={style}
              onOpenTrash={() => setView('trash')}
            />
          )}
        </VirtualList>
      )}
    </Page>
  );
}
