import { Failure } from '../contract/notes';
import type { Source } from '../contract/sources';
import { folderOfEntry } from '../settings/workspaces';
import { abbreviate, realOrSame } from '../system/paths';
import { requireFolder } from '../system/read';
import type { Core } from './core';
import { changeSettings, type Undo } from '../targets/skillcase/switches';

export function addWorkspace(core: Core, folder: string): Promise<Undo> {
  const real = requireFolder(folder);
  const entry = abbreviate(real, core.host.userHome);
  return changeSettings(core, { action: 'workspace-add', subjects: [entry] }, ({ workspaces }) =>
    // Spelt with a slash, because YAML reads a lone `~` as nothing.
    workspaces.some((added) => folderOfEntry(core.host, added) === real)
      ? []
      : [{ list: ['workspaces'], add: [entry === '~' ? '~/' : entry] }],
  );
}

export function removeWorkspace(core: Core, folder: string): Promise<Undo> {
  const real = realOrSame(folder);
  return changeSettings(
    core,
    { action: 'workspace-remove', subjects: [abbreviate(real, core.host.userHome)] },
    ({ workspaces }) => {
      const remove = workspaces.filter((added) => folderOfEntry(core.host, added) === real);
      if (remove.length === 0) throw new Failure({ code: 'not-a-workspace', path: folder });
      return [{ list: ['workspaces'], remove }];
    },
  );
}

function setMembership(core: Core, key: string, entry: string, member: boolean): Promise<Undo> {
  const detail = `${member ? '+' : '−'} ${entry}`;
  return changeSettings(core, { action: 'config', subjects: [`skills.${key}`], detail }, () => [
    { list: ['skills', key], [member ? 'add' : 'remove']: [entry] },
  ]);
}

export const setSourceDefault = (core: Core, source: Source, on: boolean): Promise<Undo> =>
  setMembership(core, 'auto_enable', source, on);

export const setExternalRoot = (core: Core, entry: string, listed: boolean): Promise<Undo> =>
  setMembership(core, 'external_roots', entry, listed);

export const setValue = (core: Core, key: string[], value: unknown): Promise<Undo> =>
  changeSettings(core, { action: 'config', subjects: [key.join('.')], detail: JSON.stringify(value) }, () => [
    { key, value },
  ]);
