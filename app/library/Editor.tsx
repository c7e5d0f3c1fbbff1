import { useDeferredValue, type ReactNode } from 'react';
import { SKILL_FILE } from '../../src/contract/layout';
import { normalise } from '../../src/contract/text';
import { openDialog } from '../state/navigation';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Code } from '../ui/Code';
import { Button } from '../ui/controls';
import { saveEdit, setEdit, type Edit } from './edits';
import { messages } from './messages';

export function Editor({
  edit: { id, file, base, text },
  onDisk,
}: {
  edit: Edit;
  onDisk: string;
}): ReactNode {
  const m = useWords(messages);
  const linted = useDeferredValue(text);
  const { value: diagnostics } = useCall(
    'skills.lintText',
    file === SKILL_FILE ? { id, text: linted } : null,
  );
  const current = normalise(onDisk);
  const [isChanged, isConflict] = [text !== base, current !== base && current !== text];

  const save = (): void => void saveEdit({ id, file, text, base });

  return (
    <div
      className="fill"
      onKeyDown={(event) => {
        if (event.key === 's' && (event.ctrlKey || event.metaKey) && isChanged) save();
      }}
    >
      <div className="editor-bar across wrapping small">
        <span className={isConflict ? 'grow warning' : 'grow muted'} role="status">
          {isConflict ? m.changedOnDisk : isChanged && m.unsaved}
        </span>
        {isConflict && (
          <Button compact onClick={() => openDialog({ kind: 'edit-conflict', id, file, onDisk: current })}>
            {m.compare}
          </Button>
        )}
        <Button compact onClick={() => setEdit(id, file)}>
          {isChanged ? m.discard : m.done}
        </Button>
        <Button compact look="primary" disabled={!isChanged || isConflict} onClick={save}>
          {m.save}
        </Button>
      </div>
      <Code
        file={file}
        identity={id}
        text={text}
        diagnostics={diagnostics}
        onChange={(typed) => setEdit(id, file, { base, text: typed })}
      />
    </div>
  );
}
