import { BrowserWindow, ipcMain } from 'electron';
import { calls, toJson, type Answer, type CallName, type Events, type Json } from '../../src/contract/ipc';
import { answerWith, type WorkerFunctions } from '../link';
import { log } from './log';
import { PAGE_URL } from './page';

const refusal = (detail: string): Json<Answer<never>> =>
  toJson<Answer<never>>({ ok: false, note: { code: 'bad-request', detail } });

/** The only way in from the page: it checks the sender, the call and the payload. */
export function openGate(window: BrowserWindow, ownHandlers: object, core: WorkerFunctions): void {
  ipcMain.handle('call', (event, name: unknown, input: unknown) => {
    const frame = event.senderFrame;
    if (window.isDestroyed() || frame !== window.webContents.mainFrame || !frame.url.startsWith(PAGE_URL))
      return refusal('unknown sender');
    if (typeof name !== 'string' || !Object.hasOwn(calls, name)) return refusal('unknown call');
    const checked = calls[name as CallName].input.safeParse(input);
    if (!checked.success) return refusal(`bad payload for ${name}`);
    return name in ownHandlers
      ? answerWith(ownHandlers, name, checked.data, log)
      : core.answer(name, checked.data);
  });
}

export function emit<Name extends keyof Events>(name: Name, payload: Json<Events[Name]>): void {
  for (const window of BrowserWindow.getAllWindows()) window.webContents.send(`event:${name}`, payload);
}
