import type { buildConnector } from 'undici';

export interface Network {
  resolve: (hostname: string) => Promise<string[]>;
  /** Is given an address that has passed the guard, never a name. */
  connect: buildConnector.connector;
}
