import { lazy } from 'react';
import type { SkillDetail } from '../../src/contract/skills';
import { call } from '../bridge';
import { showSkill } from '../skills/view-state';
import { closeDialog, openDialog } from '../state/navigation';
import { announce, attempt } from '../state/toasts';
import { words } from '../state/words';
import type { Choice } from '../ui/context-menu';
import { messages } from './messages';

const InstallDialog = lazy(() => import('./InstallDialog'));
const NewSkillDialog = lazy(() => import('./NewSkillDialog'));
const RemoveDialog = lazy(() => import('./RemoveDialog'));
const UpdateDialog = lazy(() => import('./UpdateDialog'));

export const install = (dropped?: string): void =>
  openDialog(<InstallDialog key={dropped} dropped={dropped} />);
export const newSkill = (): void => openDialog(<NewSkillDialog />);
export const checkForUpdates = (ids?: string[]): void => openDialog(<UpdateDialog ids={ids} />);
export const removeSkills = (ids: string[]): void => openDialog(<RemoveDialog ids={ids} />);

async function copyToMine(id: string): Promise<void> {
  showSkill(await call('skills.copy', { id }));
  closeDialog();
  announce(words(messages).copied);
}

export function libraryChoices({ id, editable, origin, removable }: SkillDetail): Choice[] {
  const m = words(messages);
  return [
    ...(editable ? [] : [{ label: m.copyToMine, run: () => attempt(copyToMine(id)) }]),
    ...(origin ? [{ label: m.checkUpdate, run: () => checkForUpdates([id]) }] : []),
    ...(removable ? [{ label: m.removeMenu, run: () => removeSkills([id]) }] : []),
  ];
}
