import path from 'node:path';
import { app, BrowserWindow, nativeTheme, screen, session } from 'electron';
import { log } from './log';
import { editMenuOn } from './menu';
import { PAGE_URL } from './page';
import type { AppStore } from './store';

/** Denies what a page could ask for, in every window that might ever exist. */
export function lockDown(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // Chromium would otherwise download dictionaries.
  session.defaultSession.setSpellCheckerEnabled(false);
  session.defaultSession.setSpellCheckerLanguages([]);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-navigate', (event) => {
      if (event.url !== contents.getURL()) event.preventDefault();
    });
  });
}

export function createWindow(store: AppStore): BrowserWindow {
  store.applyTheme();
  const { maximized = false, x, y, width = 1280, height = 800 } = store.values.window ?? {};
  const isOnScreen =
    x !== undefined &&
    y !== undefined &&
    screen
      .getAllDisplays()
      .some(
        ({ workArea: area }) =>
          x + width > area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
      );
  const window = new BrowserWindow({
    ...(isOnScreen && { x, y }),
    width,
    height,
    minWidth: 900,
    minHeight: 600,
    title: 'Skillcase',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      preload: path.join(import.meta.dirname, '..', 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => {
    store.update({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
  });
  window.webContents.on('render-process-gone', (_, { reason }) => log(`The page's process ended: ${reason}`));
  editMenuOn(window, store);
  void window.loadURL(PAGE_URL);
  return window;
}
