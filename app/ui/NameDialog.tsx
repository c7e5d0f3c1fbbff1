import { useState, type ReactNode } from 'react';
import { closeDialog } from '../state/navigation';
import { Field, Input } from './controls';
import { Dialog } from './Dialog';

interface NameDialogProps {
  title: string;
  label: string;
  hint?: string;
  initial?: string;
  action: string;
  run: (name: string) => Promise<unknown>;
  children?: ReactNode;
}

/** Asks for one name. */
export function NameDialog({
  title,
  label,
  hint,
  initial = '',
  action,
  run,
  children,
}: NameDialogProps): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <Dialog
      title={title}
      confirm={{ label: action, disabled: name.trim() === '', run: () => run(name.trim()).then(closeDialog) }}
    >
      <Field label={label} hint={hint}>
        <Input autoFocus label={label} value={name} onChange={setName} />
      </Field>
      {children}
    </Dialog>
  );
}
