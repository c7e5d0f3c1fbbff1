import path from 'node:path';
import { SKILL_FILE } from '../../contract/layout';
import { Failure } from '../../contract/notes';
import { expandHome, realOrSame } from '../../system/paths';
import { isFolder, isPresent } from '../../system/read';

export interface GitHubSource {
  kind: 'github';
  repository: string;
  ref?: string;
  within?: string;
  /** From a tree address, where a ref with slashes cannot be told from the path until GitHub is asked. */
  refAndPath?: string;
}

export type SourceSpec = (
  | { kind: 'folder' | 'zip'; path: string }
  | GitHubSource
  | { kind: 'git'; url: string; ref?: string }
  | { kind: 'file'; url: string }
) & {
  /** What the manifest keeps, and `parseSource` reads again for an update. It holds no password or token. */
  label: string;
  /** The skill that `owner/repo@skill` names. */
  skill?: string;
};

const GITHUB_SHORT = /^([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?(?:\/([^@#]*))?(?:@([^#]+))?(?:#(.+))?$/i;
const GITHUB_URL =
  /^(?:https:\/\/)?(?:www\.)?github\.com\/([\w-]+\/[\w.-]+?)(?:\.git)?(?:\/(?:tree|blob)\/([^?#]+))?\/?(?:\?[^#]*)?(?:#(.+))?$/i;
const GIT_URL = /^(?:(?:git\+)?(?:https?|ssh|git|file):\/\/[^-]|\w[\w.-]*@\w[\w.-]*:)/i;

const folderOf = (inside = ''): string => inside.replace(/(?:^|\/)SKILL\.md$|\/+$/, '');

/** These choose a version or a form of a file. Any other part of a query may be a token or a signature. */
const PLAIN_PARAMETERS = /^(?:ref|ref_type|at|raw|inline|plain|format)=/i;

/** Text in which no address has a password or a token. */
export const withoutSecrets = (text: string): string =>
  text
    .replace(/(https?:\/\/)[^\s/]*@/gi, '$1')
    .replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, '$1@')
    .replace(/(https?:\/\/[^\s?#]*)\?([^\s#]*)/gi, (_, address: string, query: string) => {
      const kept = query.split('&').filter((parameter) => PLAIN_PARAMETERS.test(parameter));
      return kept.length > 0 ? `${address}?${kept.join('&')}` : address;
    });

/** Reads what the user typed. Something that exists on disk is never taken for a repository. */
export function parseSource(typed: string, cwd: string, userHome: string): SourceSpec {
  const source = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const local = path.resolve(cwd, expandHome(source, userHome));
  if (source && isPresent(local)) {
    const real = realOrSame(path.basename(local) === SKILL_FILE ? path.dirname(local) : local);
    if (isFolder(real)) return { kind: 'folder', path: real, label: real };
    if (/\.(?:zip|skill)$/i.test(local)) return { kind: 'zip', path: real, label: real };
  } else if (/^[.~]/.test(source) || path.isAbsolute(source))
    throw new Failure({ code: 'source-missing', source });

  const [, inUrl, refAndPath, urlRef] = GITHUB_URL.exec(source) ?? [];
  if (inUrl)
    return {
      kind: 'github',
      repository: inUrl,
      ref: urlRef,
      refAndPath: refAndPath && folderOf(decodeURIComponent(refAndPath)),
      label: withoutSecrets(source.replace(/^(?!https)/, 'https://')),
    };
  if (/^https?:\/\/[^?#]*\.md(?:[?#]|$)/i.test(source))
    return {
      kind: 'file',
      url: source,
      label: withoutSecrets(source.replace(/#.*/, '').replaceAll(' ', '%20')),
    };
  if (GIT_URL.test(source)) {
    const [url = '', ref] = source.replace(/^git\+/, '').split('#');
    return { kind: 'git', url, ref, label: withoutSecrets(source) };
  }
  const [, repository, within, skill, ref] = (!isPresent(local) && GITHUB_SHORT.exec(source)) || [];
  if (!repository || repository.endsWith('/..'))
    throw new Failure({ code: 'bad-source', source: withoutSecrets(source) });
  return {
    kind: 'github',
    repository,
    within: folderOf(within),
    skill,
    ref,
    label: `https://github.com/${repository}${ref ? `#${ref}` : ''}`,
  };
}
