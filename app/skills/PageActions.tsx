import { Download, Layers, Plus, RefreshCw } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { checkForUpdates, install, newSkill } from '../library/actions';
import { openDialog } from '../state/navigation';
import { useWords } from '../state/words';
import { Button, IconButton } from '../ui/controls';
import { messages } from './messages';

const SetsDialog = lazy(() => import('../agents/SetsDialog'));

export function PageActions(): ReactNode {
  const m = useWords(messages);
  return (
    <>
      <IconButton icon={RefreshCw} label={m.updates} onClick={() => checkForUpdates()} />
      <Button look="quiet" icon={Layers} onClick={() => openDialog(<SetsDialog />)}>
        {m.sets}
      </Button>
      <Button icon={Plus} onClick={newSkill}>
        {m.newSkill}
      </Button>
      <Button look="primary" icon={Download} onClick={() => install()}>
        {m.install}
      </Button>
    </>
  );
}
