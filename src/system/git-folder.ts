import path from 'node:path';
import { withoutBom } from '../contract/text';
import { realOrSame } from './paths';
import { MIB, readBytes } from './read';

/** Git too goes on without a file that it cannot read. */
export function gitFileBytes(file: string, limit: number): Buffer {
  try {
    return readBytes(file, limit);
  } catch {
    return Buffer.alloc(0);
  }
}

export const gitFileText = (file: string): string => withoutBom(gitFileBytes(file, MIB).toString());

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
export function gitFolderOf(top: string): string {
  const [, elsewhere = '.git'] = /^gitdir: (.+)/.exec(gitFileText(path.join(top, '.git'))) ?? [];
  return path.resolve(top, elsewhere);
}

/** The part that all worktrees of a repository share. */
export const sharedGitFolder = (gitFolder: string): string =>
  path.resolve(gitFolder, gitFileText(path.join(gitFolder, 'commondir')).trim());

/** The main checkout, if `top` is a linked worktree of one. */
export function mainCheckoutOf(top: string): string | undefined {
  const own = gitFolderOf(top);
  const shared = sharedGitFolder(own);
  // The worktree's own word is not enough, since an archive can hold any `.git` file.
  const isConfirmed =
    shared !== own &&
    realOrSame(path.resolve(own, gitFileText(path.join(own, 'gitdir')).trim())) === path.join(top, '.git');
  return isConfirmed && path.basename(shared) === '.git' ? realOrSame(path.dirname(shared)) : undefined;
}
