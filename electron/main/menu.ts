import { app, Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import { toJson } from '../../src/contract/ipc';
import { PAGES, type MenuCommand } from '../../src/contract/ipc/desktop';
import type { Language } from '../../src/contract/language';
import { PAGE_TITLES } from '../../src/contract/messages/pages';
import { emit } from './gate';
import { menuMessages } from './menu-messages';
import type { AppStore } from './store';

type Role = Extract<keyof typeof menuMessages, Item['role']>;

const SEPARATOR: Item = { type: 'separator' };
const roles = (language: Language, ...names: Role[]): Item[] =>
  names.map((role) => ({ role, label: menuMessages[role][language] }));

export function setAppMenu(language: Language, showLog: () => void): void {
  const word = (key: keyof typeof menuMessages): string => menuMessages[key][language];
  const command = (id: MenuCommand, label: string, keys?: string): Item => ({
    id,
    label,
    accelerator: keys && `CmdOrCtrl+${keys}`,
    click: () => emit('menu', toJson(id)),
  });
  const onMac = (item: Item): Item[] => (process.platform === 'darwin' ? [item] : []);
  const developerTools: Item[] = app.isPackaged ? [] : [{ role: 'toggleDevTools' }];
  const template: Item[] = [
    ...onMac({ role: 'appMenu' }),
    {
      label: word('file'),
      submenu: [
        command('new-chat', word('newChat'), 'N'),
        command('new-skill', word('newSkill'), 'Shift+N'),
        command('install', word('install'), 'Shift+O'),
        command('add-workspace', word('addWorkspace'), 'O'),
        SEPARATOR,
        command('general', word('settings'), ','),
        ...roles(language, 'quit'),
      ],
    },
    {
      label: word('edit'),
      submenu: [
        ...roles(language, 'undo', 'redo'),
        command('undo-change', word('undoChange')),
        SEPARATOR,
        ...roles(language, 'cut', 'copy', 'paste', 'selectAll'),
        SEPARATOR,
        command('find', word('find'), 'F'),
      ],
    },
    {
      label: word('view'),
      submenu: [
        ...PAGES.map((page, index) => command(page, PAGE_TITLES[page][language], String(index + 1))),
        SEPARATOR,
        ...roles(language, 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen', 'reload'),
        ...developerTools,
      ],
    },
    ...onMac({ role: 'windowMenu' }),
    { label: word('help'), role: 'help', submenu: [{ label: word('showLog'), click: showLog }] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

/** The usual menu on text fields and selected text. */
export function editMenuOn(window: BrowserWindow, store: AppStore): void {
  window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
    const names: Role[] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : selectionText ? ['copy'] : [];
    if (names.length > 0)
      Menu.buildFromTemplate(roles(store.appearance.language, ...names)).popup({ window });
  });
}
