import { FolderOpen, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../bridge';
import { openWorkspace, useSummary } from '../state/catalog';
import { perform } from '../state/changes';
import { useWords } from '../state/words';
import { chooseWorkspace, folderName } from '../state/workspaces';
import { Button, IconButton } from '../ui/controls';
import { Empty, Item, Page } from '../ui/layout';
import { messages } from './messages';

export default function WorkspacesPage(): ReactNode {
  const m = useWords(messages);
  const { workspaces, workspace } = useSummary();
  const add = (
    <Button look="primary" icon={Plus} onClick={() => void chooseWorkspace()}>
      {m.addWorkspace}
    </Button>
  );
  return (
    <Page name="workspaces" about={m.workspacesAbout} actions={add}>
      {workspaces.length === 0 ? (
        <Empty icon={FolderOpen} title={m.noWorkspaces} text={m.noWorkspacesAbout} />
      ) : (
        <div className="stack">
          <div className="card">
            {workspaces.map(({ path, label, exists }) => (
              <Item key={path} title={folderName(path)} about={label}>
                {!exists && <span className="badge warning">{m.missing}</span>}
                {path === workspace && <span className="badge good">{m.isOpen}</span>}
                {exists && path !== workspace && (
                  <Button onClick={() => openWorkspace(path)}>{m.open}</Button>
                )}
                <IconButton
                  icon={X}
                  label={m.remove(folderName(path))}
                  onClick={() => void perform(call('workspaces.remove', { folder: path }))}
                />
              </Item>
            ))}
          </div>
          <p className="muted small">{m.dropHint}</p>
        </div>
      )}
    </Page>
  );
}
