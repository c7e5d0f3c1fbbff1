import type { ReactNode } from 'react';
import { ALL_WORKSPACES } from '../../src/contract/skills';
import { folderName } from '../state/workspaces';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { Checkbox } from '../ui/controls';
import { messages } from './messages';

export function WorkspaceChoice(props: {
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  const m = useWords(messages);
  const { workspace } = useSummary();
  return (
    workspace &&
    workspace !== ALL_WORKSPACES && <Checkbox {...props}>{m.intoWorkspace(folderName(workspace))}</Checkbox>
  );
}
