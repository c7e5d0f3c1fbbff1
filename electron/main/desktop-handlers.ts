import { clipboard, dialog, Menu, shell, type BrowserWindow } from 'electron';
import type { Handlers } from '../../src/contract/ipc';
import type { desktopCalls } from '../../src/contract/ipc/desktop';
import { log, logFile } from './log';
import { setAppMenu } from './menu';
import type { AppStore } from './store';

export function desktopHandlers(window: BrowserWindow, store: AppStore): Handlers<typeof desktopCalls> {
  const revealLog = (): void => shell.showItemInFolder(logFile() ?? '');
  const updateMenu = (): void => setAppMenu(store.appearance.language, revealLog);
  updateMenu();
  return {
    'preferences.get': () => store.appearance,
    'preferences.set': (changes) => {
      store.setPreferences(changes);
      if (changes.language) updateMenu();
      return store.appearance;
    },
    'dialog.choose': async ({ kind }) => {
      const { filePaths } = await dialog.showOpenDialog(window, {
        properties: [kind === 'folder' ? 'openDirectory' : 'openFile'],
        filters: kind === 'archive' ? [{ name: 'zip, skill', extensions: ['zip', 'skill'] }] : [],
      });
      return filePaths[0] ?? null;
    },
    'menu.popup': ({ labels }) =>
      new Promise((resolve) => {
        const menu = Menu.buildFromTemplate(
          labels.map((label, index) => ({ label, click: () => resolve(index) })),
        );
        // On some systems the menu reports that it closed before it reports the click.
        menu.popup({ window, callback: () => setTimeout(() => resolve(null), 100) });
      }),
    'link.open': ({ url }) => shell.openExternal(url),
    'clipboard.write': ({ text }) => clipboard.writeText(text),
    'log.write': ({ text }) => log(`page: ${text}`),
    'log.reveal': revealLog,
  };
}
