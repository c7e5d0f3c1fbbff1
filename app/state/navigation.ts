import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { PageName } from '../../src/contract/ipc/desktop';

interface Navigation {
  page: PageName;
  /** The one dialog that is open. */
  dialog?: ReactNode;
}

export const useNavigation = create<Navigation>()(() => ({ page: 'skills' }));

export const goTo = (page: PageName): void => useNavigation.setState({ page });
export const openDialog = (dialog: ReactNode): void => useNavigation.setState({ dialog });
export const closeDialog = (): void => useNavigation.setState({ dialog: undefined });
