import path from 'node:path';
import { Failure } from '../contract/notes';
import { ignoredBelow } from '../system/git-ignore';
import { isWithin, realOrSame } from '../system/paths';
import { isUsuallySecret } from '../system/secrets';
import type { SkillFile } from './parse';
import { readResource } from './resources';

/**
 * Tells which files of a skill are its user's rather than the skill's: those that are usually secret, or that
 * its own `.gitignore` names. A link counts as what it leads to, too.
 */
export function privateFilesOf(skill: SkillFile): (file: string) => boolean {
  const folder = path.dirname(skill.path);
  const isIgnored = ignoredBelow(folder);
  const isPrivate = (place: string): boolean =>
    isWithin(folder, place) && (isUsuallySecret(path.relative(folder, place)) || isIgnored(place));
  return (file) => {
    const place = path.resolve(folder, file);
    return place !== skill.path && (isPrivate(place) || isPrivate(realOrSame(place)));
  };
}

/** One of a skill's files, for a model. A private one is answered like one that is not there. */
export function readSharedResource(skill: SkillFile, file: string): string {
  if (privateFilesOf(skill)(file)) throw new Failure({ code: 'resource-missing', file });
  return readResource(skill, file);
}
