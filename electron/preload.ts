import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../src/contract/ipc';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  listen(name, listener) {
    // The event object stays on this side of the bridge.
    const forward = (_: unknown, payload: string): void => listener(payload);
    ipcRenderer.on(`event:${name}`, forward);
    return () => void ipcRenderer.off(`event:${name}`, forward);
  },
  pathOfDropped: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('skillcase', bridge);
