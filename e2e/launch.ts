import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { PROJECT, type Sandbox } from '../test/support/sandbox';

export interface Running {
  electron: ElectronApplication;
  page: Page;
}

/** The sandbox's environment, and the little that a window needs besides. */
export function windowEnv(box: Sandbox): Record<string, string> {
  const display = ['DISPLAY', 'XAUTHORITY', 'ELECTRON_DISABLE_SANDBOX'].flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  return { TERM: 'dumb', ...box.env, ...Object.fromEntries(display) };
}

/** Starts the built app in real Electron and waits for its list. */
export async function launch(box: Sandbox, ...flags: string[]): Promise<Running> {
  const electron = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [PROJECT, ...flags],
    env: windowEnv(box),
    cwd: box.dir,
    colorScheme: null,
  });
  const page = await electron.firstWindow();
  await page.locator('.skill-row').first().waitFor();
  return { electron, page };
}

export const resize = ({ electron }: Running, width: number, height: number) =>
  electron.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]!.setSize(size.width, size.height),
    { width, height },
  );

/** Attaches to a process that was started with `--remote-debugging-port=0`, after `wait` if given. */
export async function attach(child: ChildProcessWithoutNullStreams, wait?: () => Promise<unknown>) {
  const address = await new Promise<string>((resolve, reject) => {
    let said = '';
    child.once('exit', () => reject(new Error(`It ended before it listened: ${said}`)));
    child.stderr.on('data', (chunk) => {
      const found = /DevTools listening on (\S+)\s/.exec((said += chunk));
      if (found) resolve(found[1]!);
    });
  });
  await wait?.();
  const context = (await chromium.connectOverCDP(address)).contexts()[0]!;
  return { page: context.pages()[0] ?? (await context.waitForEvent('page')) };
}
