import type { ReactNode } from 'react';
import { call } from '../bridge';
import type { DialogProps } from '../state/navigation';
import { useWords } from '../state/words';
import { NameDialog } from '../ui/NameDialog';
import { messages } from './messages';
import { listChanged } from './state';

export default function RenameDialog({ id, title }: DialogProps<'rename-chat'>): ReactNode {
  const m = useWords(messages);
  const rename = (to: string): Promise<void> => call('chat.rename', { id, title: to }).then(listChanged);
  return <NameDialog title={m.rename} label={m.title} initial={title} action={m.rename} run={rename} />;
}
