import { call } from '../bridge';
import { openWorkspace } from './catalog';
import { attempt } from './toasts';

export const folderName = (folder: string): string => folder.split(/[/\\]/).findLast(Boolean) ?? folder;

export async function addWorkspace(folder: string): Promise<void> {
  const added = await attempt(call('workspaces.add', { folder }));
  if (added) openWorkspace(added);
}

export async function chooseWorkspace(): Promise<void> {
  const folder = await call('dialog.choose', { kind: 'folder' });
  if (folder) await addWorkspace(folder);
}
