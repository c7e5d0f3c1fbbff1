import path from 'node:path';
import type { Note } from '../contract/notes';
import type { Host } from '../system/host';
import { abbreviate, isWithin, realOrSame, repositoryRoot } from '../system/paths';

/** A cloned project's links are its author's, and must not send a write elsewhere, or into its `.git`. */
export function linkOutOfProject({ userHome }: Host, workspace: string, place: string): Note | undefined {
  const top = repositoryRoot(workspace) ?? workspace;
  const real = realOrSame(place);
  if (isWithin(top, real) && !isWithin(path.join(top, '.git'), real)) return undefined;
  return { code: 'leaves-project', path: abbreviate(place, userHome), target: abbreviate(real, userHome) };
}
