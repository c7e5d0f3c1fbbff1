import { safeStorage } from 'electron';
import { Endpoints } from '../../src/chat/endpoints';
import type { Handlers } from '../../src/contract/ipc';
import type { endpointCalls } from '../../src/contract/ipc/chat';
import type { Host } from '../../src/system/host';
import type { AppStore } from './store';

export const openEndpoints = (host: Host, store: AppStore): Endpoints =>
  new Endpoints(host, {
    chosen: () => store.values.chosenModels,
    // Without a keyring, Linux "encrypts" with a password that everyone knows.
    canEncrypt: () =>
      safeStorage.isEncryptionAvailable() &&
      (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
    encrypt: (key) => safeStorage.encryptString(key).toString('base64'),
    decrypt(encrypted) {
      try {
        return safeStorage.decryptString(Buffer.from(encrypted, 'base64'));
      } catch {
        // The keyring is locked or is another machine's, and the page shows that there is no key.
        return undefined;
      }
    },
  });

export const endpointHandlers = (endpoints: Endpoints, store: AppStore): Handlers<typeof endpointCalls> => ({
  'models.get': () => endpoints.settings,
  'models.choose': ({ id }) => {
    store.chooseModel(id);
    return endpoints.settings;
  },
});
