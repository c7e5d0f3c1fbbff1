import { placeStep, planOf, type Plan } from '../changes/plan';
import { endpointFile, readEndpoints, type StoredEndpoint } from '../chat/endpoint-files';
import { aboutAll } from '../contract/messages/titles';
import { readTextIfPresent } from '../system/read';
import { recordText } from '../system/records';
import type { Core } from './core';

/** Saving and removing the chat's models. A key reaches this only encrypted. */

export function planSaveEndpoint({ host }: Core, endpoint: StoredEndpoint): Plan {
  const file = endpointFile(host, endpoint.id);
  const bytes = recordText(endpoint);
  const step = placeStep(file, { puts: { kind: 'file', bytes, mode: 0o600 }, name: endpoint.name });
  return planOf(
    { action: 'endpoint-save', ...aboutAll([endpoint]) },
    readTextIfPresent(file) === bytes ? [] : [step],
  );
}

export function planRemoveEndpoint({ host }: Core, id: string): Plan {
  const gone = readEndpoints(host).endpoints.filter((endpoint) => endpoint.id === id);
  return planOf(
    { action: 'endpoint-remove', ...aboutAll(gone) },
    gone.map(({ name }) => placeStep(endpointFile(host, id), { name })),
  );
}
