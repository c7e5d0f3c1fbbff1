import path from 'node:path';
import type { WorkspaceSummary } from '../contract/skills';
import type { Host } from '../system/host';
import { abbreviate, expandHome, isWithin, realOrSame } from '../system/paths';
import { isFolder } from '../system/read';
import type { Settings } from './model';

/** The real folder that a settings entry means. A relative entry starts from the user's home. */
export const folderOfEntry = (host: Host, entry: string): string =>
  realOrSame(path.resolve(host.userHome, expandHome(entry, host.userHome)));

export const isAdded = (host: Host, settings: Settings, folder: string): boolean =>
  settings.workspaces.some((entry) => isWithin(folderOfEntry(host, entry), folder));

export const listWorkspaces = (host: Host, settings: Settings): WorkspaceSummary[] =>
  [...new Set(settings.workspaces.map((entry) => folderOfEntry(host, entry)))].map((folder) => ({
    path: folder,
    label: abbreviate(folder, host.userHome),
    exists: isFolder(folder),
  }));
