import { extract } from 'tar';
import type { Sandbox } from './sandbox';

export const CORPUS = process.env.SKILLCASE_CORPUS;

export function unpackCorpus(box: Sandbox) {
  const cwd = box.mkdir('.claude/skills');
  extract({ file: CORPUS!, cwd, strip: 1, sync: true });
  return cwd;
}
