import { parse, stringify } from 'yaml';
import { Failure } from '../../contract/notes';
import { planAddWorkspace, planRemoveWorkspace, planValue } from '../../core/configure';
import { DEFAULT_SETTINGS, settingsFile } from '../../settings/model';
import { listWorkspaces } from '../../settings/workspaces';
import { complaintOf } from '../../system/formats';
import { dig, isTable } from '../../system/values';
import { make } from '../change';
import type { Context } from '../context';
import { linesOf } from '../terminal';

export function workspaceList(context: Context): void {
  const workspaces = listWorkspaces(context.host, context.core.requireSettings());
  context.result(
    () => ({ workspaces }),
    () => workspaces.map(({ label, exists }) => (exists ? label : [label, ['yellow', '  (missing)']])),
  );
}

const folderMeant = (context: Context, folder?: string): string =>
  context.resolve(folder ?? context.flags.workspace ?? '.');

export async function workspaceAdd(context: Context, folder?: string): Promise<void> {
  await make(context, () => planAddWorkspace(context.core, folderMeant(context, folder)));
  workspaceList(context);
}

export async function workspaceRemove(context: Context, folder?: string): Promise<void> {
  await make(context, () => planRemoveWorkspace(context.core, folderMeant(context, folder)));
  workspaceList(context);
}

const KNOWN_KEYS = Object.entries(DEFAULT_SETTINGS).flatMap(([key, value]) =>
  isTable(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : [key],
);

/** A known key, a section, or one entry of `sets` or `disabled_by_surface`. */
function keyPath(key: string): string[] {
  const [section = '', name, ...rest] = key.split('.');
  const known = name === undefined ? [section] : [section, name];
  const value = dig(DEFAULT_SETTINGS, ...known);
  if (value === undefined || (rest.length > 0 && !isTable(value)))
    throw new Failure({ code: 'unknown-setting', key, known: KNOWN_KEYS });
  return rest.length > 0 ? [...known, rest.join('.')] : known;
}

export function configGet(context: Context, key?: string): void {
  const value = dig(context.core.requireSettings(), ...(key === undefined ? [] : keyPath(key))) ?? [];
  context.result(
    () => value,
    () => linesOf(stringify(value)),
  );
}

export async function configSet(context: Context, key: string, typed: string): Promise<void> {
  const keys = keyPath(key);
  if (keys.length === 1 && isTable(dig(DEFAULT_SETTINGS, ...keys)))
    throw new Failure({ code: 'unknown-setting', key, known: KNOWN_KEYS });
  let value: unknown;
  try {
    // Only a list, a mapping or a quoted value is YAML; a bare one is taken as it is, `#` and all.
    value = /^\s*[[{"']/.test(typed) ? parse(typed, { schema: 'failsafe' }) : typed || undefined;
  } catch (error) {
    throw new Failure({ code: 'bad-setting', detail: complaintOf(error) });
  }
  await make(context, () => planValue(context.core, keys, value));
  configGet(context, key);
}

export function configPath(context: Context): void {
  const path = settingsFile(context.host);
  context.result(
    () => ({ path }),
    () => [path],
  );
}
