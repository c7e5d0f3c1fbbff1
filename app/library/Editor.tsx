import { useDeferredValue, type ReactNode } from 'react';
import { SKILL_FILE } from '../../src/contract/layout';
import { normalise } from '../../src/contract/text';
import { call } from '../bridge';
import { closeDialog, openDialog } from '../state/navigation';
import { perform } from '../state/toasts';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Code } from '../ui/Code';
import { Dialog } from '../ui/Dialog';
import { Diff } from '../ui/Diff';
import { Button } from '../ui/controls';
import { setEdit, useEdits, type Edit } from './edits';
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

  const save = async (over: string): Promise<void> => {
    if (!(await perform(call('skills.save', { id, file, text, base: over }), m.saved))) return;
    // What was typed while the save was on its way is still unsaved.
    const latest =
      useEdits.getState().edits.find((edit) => edit.id === id && edit.file === file)?.text ?? text;
    setEdit(id, file, latest === text ? undefined : { base: text, text: latest });
  };
  const compare = (): void =>
    openDialog(
      <Dialog
        wide
        title={m.comparison}
        confirm={{ label: m.keepMine, run: () => save(current).then(closeDialog) }}
      >
        <Diff change={{ path: file, before: current, after: text }} />
      </Dialog>,
    );
  return (
    <div
      className="fill"
      onKeyDown={(event) => {
        if (event.key === 's' && (event.ctrlKey || event.metaKey) && isChanged) void save(base);
      }}
    >
      <div className="editor-bar across wrapping small">
        <span className={isConflict ? 'grow warning' : 'grow muted'} role="status">
          {isConflict ? m.changedOnDisk : isChanged && m.unsaved}
        </span>
        {isConflict && (
          <Button compact onClick={compare}>
            {m.compare}
          </Button>
        )}
        <Button compact onClick={() => setEdit(id, file)}>
          {isChanged ? m.discard : m.done}
        </Button>
        <Button compact look="primary" disabled={!isChanged || isConflict} onClick={() => void save(base)}>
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
