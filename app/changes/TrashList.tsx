import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TrashItem } from '../../src/contract/changes';
import { call } from '../bridge';
import { perform } from '../state/changes';
import { useCall } from '../state/use-call';
import { useLanguage, useWords } from '../state/words';
import { Code } from '../ui/Code';
import { Button, Select } from '../ui/controls';
import { Empty } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';
import { RecordList, whenOf } from './RecordList';

/** With any other action, something took its place. */
const REMOVING = ['remove', 'chat-delete', 'endpoint-remove'];

const restore = ({ id }: TrashItem): void => void perform(call('trash.restore', { id }));

function WhyTrashed({ item: { time, action } }: { item: TrashItem }): ReactNode {
  const m = useWords(messages);
  const kind = action === 'undo' ? m.takenBack : REMOVING.includes(action) ? m.removed : m.replaced;
  return <div className="clip muted small">{`${kind} · ${whenOf(time, useLanguage())}`}</div>;
}

function Reader({ item }: { item: TrashItem }): ReactNode {
  const m = useWords(messages);
  const { id, name, path } = item;
  const [chosen, setChosen] = useState<string>();
  const { value: listing, failure: unlisted } = useCall('trash.files', { id });
  const files = listing?.files ?? [];
  const file = chosen ?? files[0];
  const { value: text, failure } = useCall('trash.read', file === undefined ? null : { id, file });
  return (
    <>
      <header className="stack">
        <div className="across wrapping">
          <h2 className="grow clip">{name}</h2>
          <Button compact look="danger" onClick={() => void perform(call('trash.delete', { ids: [id] }))}>
            {m.deleteItem}
          </Button>
          <Button compact onClick={() => restore(item)}>
            {m.restore}
          </Button>
        </div>
        <p className="mono muted wrap">{path}</p>
        {files.length > 1 && file && (
          <Select
            label={m.file}
            value={file}
            options={files.map((each) => [each, each])}
            onChange={setChosen}
          />
        )}
      </header>
      {(failure ?? unlisted) && (
        <div className="stack">
          <FailureNotice note={failure ?? unlisted} />
        </div>
      )}
      {file !== undefined && text !== undefined && <Code file={file} identity={id} text={text} />}
    </>
  );
}

export function TrashList({ items }: { items: TrashItem[] }): ReactNode {
  const m = useWords(messages);
  if (items.length === 0) return <Empty icon={Trash2} title={m.emptyTrash} text={m.emptyTrashAbout} />;
  const row = (item: TrashItem): { text: ReactNode; action: ReactNode } => ({
    text: (
      <>
        <div className="clip row-name">{item.name}</div>
        <WhyTrashed item={item} />
      </>
    ),
    action: (
      <Button compact tabIndex={-1} aria-label={m.restoreItem(item.path)} onClick={() => restore(item)}>
        {m.restore}
      </Button>
    ),
  });
  return (
    <RecordList
      label={m.trash(items.length)}
      items={items}
      row={row}
      detail={(item) => <Reader item={item} />}
    />
  );
}
