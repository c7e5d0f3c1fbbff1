import { safeStorage } from 'electron';
import { Endpoints } from '../../src/chat/endpoints';
import type { Handlers } from '../../src/contract/ipc';
import type { endpointCalls } from '../../src/contract/ipc/chat';
import type { ModelSettings } from '../../src/contract/models';
import type { Env } from '../../src/system/host';
import type { AppStore } from './store';

export const openEndpoints = (store: AppStore, env: Env): Endpoints =>
  new Endpoints(
    {
      read: () => store.models,
      write: (models) => (store.models = models),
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
    },
    env,
  );

export function endpointHandlers(endpoints: Endpoints): Handlers<typeof endpointCalls> {
  const after = (change: () => void): ModelSettings => {
    change();
    return endpoints.settings;
  };
  return {
    'models.get': () => endpoints.settings,
    'models.save': ({ endpoint, key }) => after(() => endpoints.save(endpoint, key)),
    'models.remove': ({ id }) => after(() => endpoints.remove(id)),
    'models.choose': ({ id }) => after(() => endpoints.choose(id)),
  };
}
