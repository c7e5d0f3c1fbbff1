import {
  keyVariableFor,
  originOf,
  type Endpoint,
  type KeyPlace,
  type ModelSettings,
} from '../contract/models';
import { Failure } from '../contract/notes';
import type { Env } from '../system/host';
import type { ModelAccess } from './chat';
import type { Connection } from './provider';

export interface StoredEndpoints {
  endpoints: (Endpoint & { encryptedKey?: string })[];
  chosen?: string;
}

/** The system's key store, and where the endpoints are kept. */
export interface Vault {
  read: () => StoredEndpoints;
  write: (stored: StoredEndpoints) => void;
  canEncrypt: () => boolean;
  encrypt: (key: string) => string;
  /** Undefined if it cannot be decrypted here. */
  decrypt: (encrypted: string) => string | undefined;
}

/** People paste the address of the call itself as often as the base. */
export function tidied(endpoint: Endpoint): Endpoint {
  const typed = endpoint.baseUrl.trim();
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Failure({ code: 'bad-endpoint' });
  const base = url.pathname.replace(/\/+$/, '').replace(/\/(?:chat\/completions|messages)$/, '');
  return { ...endpoint, model: endpoint.model.trim(), baseUrl: url.origin + (base || '/v1') };
}

/** Model endpoints and their keys. A key is encrypted or held in memory, and stays with the host it was given for. */
export class Endpoints {
  private readonly untilQuit = new Map<string, string>();

  constructor(
    private readonly vault: Vault,
    private readonly env: Env,
  ) {}

  private keyOf({ id, baseUrl }: Endpoint): { key?: string; place: KeyPlace } {
    const saved = this.vault
      .read()
      .endpoints.find((endpoint) => endpoint.id === id && originOf(endpoint.baseUrl) === originOf(baseUrl));
    const keys: [KeyPlace, string | undefined][] = [
      ['until-quit', saved && this.untilQuit.get(id)],
      ['encrypted', saved?.encryptedKey && this.vault.decrypt(saved.encryptedKey)],
      ['environment', this.env[keyVariableFor(baseUrl) ?? '']],
    ];
    const [place = 'none', key] = keys.find(([, found]) => found) ?? [];
    return { key, place };
  }

  get settings(): ModelSettings {
    const { endpoints, chosen } = this.vault.read();
    return {
      endpoints: endpoints.map(({ encryptedKey: _, ...endpoint }) => ({
        ...endpoint,
        keyPlace: this.keyOf(endpoint).place,
      })),
      chosen: (endpoints.find(({ id }) => id === chosen) ?? endpoints[0])?.id,
      canEncrypt: this.vault.canEncrypt(),
    };
  }

  connectionTo(endpoint: Endpoint, key?: string): Connection {
    return { ...endpoint, key: key?.trim() || this.keyOf(endpoint).key };
  }

  get access(): ModelAccess {
    const { endpoints, chosen } = this.settings;
    const connections = endpoints.map((endpoint) => this.connectionTo(endpoint));
    return {
      connection: connections.find(({ id }) => id === chosen),
      keys: connections.flatMap(({ key }) => key ?? []),
    };
  }

  save(typed: Endpoint, typedKey?: string): void {
    const [endpoint, key] = [tidied(typed), typedKey?.trim()];
    const stored = this.vault.read();
    const before = stored.endpoints.find(({ id }) => id === endpoint.id);
    const keepsKey = key === undefined && originOf(before?.baseUrl ?? '') === originOf(endpoint.baseUrl);
    if (!keepsKey) this.untilQuit.delete(endpoint.id);
    let encryptedKey = keepsKey ? before?.encryptedKey : undefined;
    if (key && this.vault.canEncrypt()) encryptedKey = this.vault.encrypt(key);
    else if (key) this.untilQuit.set(endpoint.id, key);
    const saved = { ...endpoint, encryptedKey };
    this.vault.write(
      before
        ? { ...stored, endpoints: stored.endpoints.map((other) => (other === before ? saved : other)) }
        : { endpoints: [...stored.endpoints, saved], chosen: endpoint.id },
    );
  }

  remove(id: string): void {
    const stored = this.vault.read();
    this.untilQuit.delete(id);
    this.vault.write({ ...stored, endpoints: stored.endpoints.filter((endpoint) => endpoint.id !== id) });
  }

  choose(id: string): void {
    this.vault.write({ ...this.vault.read(), chosen: id });
  }
}
