import { Layers } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { openDialog } from '../state/navigation';
import { useWords } from '../state/words';
import { Button } from '../ui/controls';
import { messages } from './messages';

const SetsDialog = lazy(() => import('../agents/SetsDialog'));

export function PageActions(): ReactNode {
  const m = useWords(messages);
  return (
    <>
      <Button look="quiet" icon={Layers} onClick={() => openDialog(<SetsDialog />)}>
        {m.sets}
      </Button>
    </>
  );
}
