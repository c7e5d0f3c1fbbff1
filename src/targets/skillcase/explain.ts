import fs from 'node:fs';
import path from 'node:path';
import { nearNames, skillsMatching } from '../../catalog/find';
import type { ResolvedRoot } from '../../catalog/found';
import { isUsable } from '../../catalog/resolve';
import { WORKSPACE_ROOTS } from '../../catalog/root-table';
import type { Catalog, Skill } from '../../catalog/types';
import { DEPTH_LIMIT, isNearlySkillFile, isSkipped } from '../../catalog/walk';
import { SKILL_FILE } from '../../contract/layout';
import { isError, type Note } from '../../contract/notes';
import type { Explanation, WhyStep } from '../../contract/skills';
import { listingOf } from '../../prompt/listing';
import { lintSkill } from '../../skill/lint';
import { readSkill, type SkillFile } from '../../skill/parse';
import type { Host } from '../../system/host';
import { abbreviate, expandHome, isWithin, realOrSame, withSlashes } from '../../system/paths';
import { isFolder, isPresent } from '../../system/read';

/** A step, and if it failed, what to do about it. */
type Check = WhyStep & { action?: Note };

const passed = (step: WhyStep['step'], note: Note): Check => ({ step, ok: true, note });
const failed = (step: WhyStep['step'], note: Note, action: Note = note): Check => ({
  step,
  ok: false,
  note,
  action,
});

const inRoot = (host: Host, root: ResolvedRoot): Check =>
  passed('root', { code: 'in-root', root: abbreviate(root.path, host.userHome), source: root.source });

function catalogCheck(catalog: Catalog, skill: Skill): Check {
  if (skill.pinned) return passed('catalog', { code: 'sent-in-full' });
  if (skill.head.hiddenFromModel)
    return failed('catalog', { code: 'hidden-from-model' }, { code: 'do-pick' });
  const placed = listingOf(catalog).placed.get(skill.id);
  if (!placed) return failed('catalog', { code: 'no-description' }, { code: 'description-missing' });
  if (placed.fit === 'omitted') return failed('catalog', { code: 'fits-omitted' }, { code: 'do-make-room' });
  return passed(
    'catalog',
    placed.fit === 'whole' ? { code: 'fits-whole', tokens: placed.tokens } : { code: 'fits-shortened' },
  );
}

function* checksFor(host: Host, catalog: Catalog, skill: Skill): Generator<Check> {
  const { id, name, state, reason } = skill;
  yield inRoot(host, skill.root);
  yield passed('file', { code: 'file-found', path: abbreviate(skill.path, host.userHome) });
  yield state === 'invalid' ? failed('parse', reason) : passed('parse', { code: 'parsed', name });
  yield state === 'unavailable'
    ? failed('needs', reason, {
        code: reason.code === 'wrong-platform' ? 'do-change-platform' : 'do-provide',
      })
    : passed('needs', { code: 'needs-met' });
  if (state === 'shadowed') yield failed('precedence', reason, { code: 'do-prefer', id });
  const others = skillsMatching(catalog, name).filter(
    (copy) => copy.id !== id && copy.name === name && isUsable(copy),
  );
  yield passed(
    'precedence',
    others.length > 0 ? { code: 'wins-over', others: others.map((copy) => copy.id) } : { code: 'only-copy' },
  );
  const remedy = reason.code === 'settings-broken' ? catalog.problems.find(isError) : undefined;
  yield state === 'off'
    ? failed('switch', reason, remedy ?? { code: 'do-enable', id })
    : passed('switch', reason);
  yield catalogCheck(catalog, skill);
}

/** The file that a path would be read through, whatever it is called. */
function fileAt(place: string): string | undefined {
  if (!isFolder(place)) return place;
  const names = fs.readdirSync(place);
  const name = names.find((entry) => entry === SKILL_FILE) ?? names.find(isNearlySkillFile);
  return name && path.join(place, name);
}

/** Retraces the scanner's way to a place where it found no skill. */
function* checksAt(host: Host, catalog: Catalog, place: string): Generator<Check> {
  const move: Note = {
    code: 'do-move',
    root: abbreviate(path.join(host.home, 'skills', 'custom'), host.userHome),
  };
  const refusal = catalog.problems.find(({ code }) => code === 'scan-limit');
  if (refusal) yield failed('root', refusal);
  const covering = catalog.discovery.roots
    .flatMap((root) => [root.path, ...(root.real ? [root.real] : [])].map((top) => ({ root, top })))
    .filter(({ top }) => isWithin(top, place))
    .sort((a, b) => b.top.length - a.top.length)[0];
  if (!covering) {
    const at = Math.max(...WORKSPACE_ROOTS.map(([, below]) => withSlashes(place).lastIndexOf(`/${below}/`)));
    const workspace = abbreviate(place.slice(0, at), host.userHome);
    yield at > 0
      ? failed('root', { code: 'in-other-workspace', workspace }, { code: 'do-open-workspace', workspace })
      : failed('root', { code: 'in-no-root' }, move);
    return;
  }
  const file = fileAt(place);
  const folders = path
    .relative(covering.top, file ? path.dirname(file) : place)
    .split(path.sep)
    .filter((name) => name && name !== '..');
  let parent = covering.top;
  for (const name of folders) {
    const folder = path.join(parent, name);
    const parentIsSkill = parent !== covering.top && isPresent(path.join(parent, SKILL_FILE));
    if (isSkipped(name, folder, parentIsSkill) || isPresent(path.join(folder, 'pyvenv.cfg'))) {
      yield failed('root', { code: 'in-skipped-folder', folder: `${name}/` }, move);
    }
    parent = folder;
  }
  if (folders.length > DEPTH_LIMIT) yield failed('root', { code: 'too-deep' }, move);
  yield inRoot(host, covering.root);

  const problem = catalog.problems.find(
    ({ path: at }) => isWithin(at, file ?? place) || realOrSame(at) === file,
  );
  if (problem) yield failed('file', problem);
  yield file
    ? failed('file', { code: 'flat-not-a-skill' }, move)
    : failed('file', { code: 'no-skill-file' }, { code: 'do-create-file' });
}

function explanation(subject: string, checks: Iterable<Check>, file?: SkillFile): Explanation {
  const steps: WhyStep[] = [];
  let action: Note = { code: 'do-nothing' };
  for (const { action: remedy, ...step } of checks) {
    steps.push(step);
    if (remedy) {
      action = remedy;
      break;
    }
  }
  return {
    subject,
    steps,
    action,
    diagnostics: file ? lintSkill(readSkill(file), file) : [],
    suggestions: [],
  };
}

export const explainSkill = (host: Host, catalog: Catalog, skill: Skill): Explanation => ({
  ...explanation(skill.name, checksFor(host, catalog, skill), skill),
  id: skill.id,
  state: skill.state,
});

/** Walks the whole decision for a name, an id or any path, and stops at the first thing in the way. */
export function explain(host: Host, catalog: Catalog, subject: string, cwd: string): Explanation {
  const place = path.resolve(cwd, expandHome(subject, host.userHome));
  const skill = skillsMatching(catalog, subject)[0] ?? skillsMatching(catalog, place)[0];
  if (skill) return explainSkill(host, catalog, skill);

  // A bare name may be the folder of a near miss, or a folder in a root that holds no skill.
  const nearMiss = catalog.problems.find(({ path: file }) =>
    [path.basename(file, '.md'), path.basename(path.dirname(file))].includes(subject),
  );
  const candidates = [
    nearMiss?.path,
    ...catalog.discovery.roots.map((root) => path.join(root.path, subject)),
    place,
  ];
  const found = (/[/\\]|^[.~]+$/.test(subject) ? [place] : candidates).find(
    (candidate) => candidate && isPresent(candidate),
  );
  if (found) {
    const file = fileAt(found);
    const kind = file && path.basename(file).toLowerCase().startsWith('skill.') ? 'folder' : 'flat';
    const isRefused = catalog.problems.some(
      ({ code, path: link }) => code === 'link-refused' && isWithin(link, file ?? found),
    );
    const isMarkdown =
      !isRefused && file !== undefined && fs.existsSync(file) && (kind === 'folder' || file.endsWith('.md'));
    return explanation(
      abbreviate(found, host.userHome),
      checksAt(host, catalog, found),
      isMarkdown ? { path: realOrSame(file), kind } : undefined,
    );
  }
  const suggestions = nearNames(catalog.skills, subject);
  const unknown = failed(
    'file',
    { code: 'unknown-skill', ref: subject, near: suggestions },
    { code: 'do-check-name' },
  );
  return { ...explanation(subject, [unknown]), suggestions };
}
