import { ACTIONS } from '../../contract/activity';
import { count } from '../../contract/language';
import { readAudit } from '../../changes/log';
import { planRemoval, removeSkills, restore as restoreFromTrash } from '../../core/remove';
import { listTrash } from '../../changes/trash';
import { createSkill } from '../../library/write';
import { abbreviate } from '../../system/paths';
import { confirm } from '../confirm';
import type { Context } from '../context';
import { table, tell } from '../terminal';

const SUBJECTS_SHOWN = 3;

/** Local time, as in 2027-01-02 09:41. */
const shortTime = (time: string): string => new Date(time).toLocaleString('sv').slice(0, 16);

export async function remove(context: Context, refs: string[]): Promise<void> {
  const skills = [...new Set(refs.map((ref) => context.skill(ref)))];
  const removals = planRemoval(context.host, context.catalog, skills);
  for (const { paths, onlyLinks, contains } of removals) {
    tell(
      `${onlyLinks ? 'Only the link' : 'To the trash'}: ${paths.join(', ')}${contains.length > 0 ? `, with ${contains.join(', ')} in it` : ''}`,
    );
  }
  await confirm(context, `Remove ${count(skills.length, 'skill')}?`);
  const trash = await removeSkills(context.core, skills);
  context.result(
    () => ({ removed: removals, trash }),
    () => trash.map((id) => `Removed. To bring it back: skillcase restore ${id}`),
  );
}

export async function restore(context: Context, ref?: string): Promise<void> {
  const { host } = context;
  const trash = listTrash(host);
  if (ref === undefined) {
    if (trash.length === 0) tell('The trash is empty.');
    return context.result(
      () => ({ trash }),
      () =>
        table(
          trash.map((item) => [
            ['bold', item.id],
            shortTime(item.time),
            ACTIONS[item.action].en,
            abbreviate(item.path, host.userHome),
          ]),
        ),
    );
  }
  // A name or an id of a skill means its latest copy in the trash, with any links that went along.
  const matching = trash
    .filter(
      ({ id, path }) =>
        id === ref || path === context.resolve(ref) || abbreviate(path, host.userHome).endsWith(`/${ref}`),
    )
    .map(({ id }) => id);
  const [latest = ref] = matching;
  const together = readAudit(host, Infinity).find((entry) => entry.trash?.includes(latest))?.trash ?? [];
  const paths: string[] = [];
  for (const id of new Set([latest, ...matching.filter((other) => together.includes(other))]))
    paths.push(await restoreFromTrash(context.core, id));
  context.result(
    () => ({ paths }),
    () => paths.map((path) => `Restored ${abbreviate(path, host.userHome)}`),
  );
}

export async function create(
  context: Context,
  name: string,
  { project = false }: { project?: boolean },
): Promise<void> {
  const { id, path } = context.skill(await createSkill(context.core, context.catalog, name, project));
  context.result(
    () => ({ id, path }),
    () => [path],
  );
}

export function log(context: Context, { limit }: { limit: number }): void {
  const entries = readAudit(context.host, limit);
  context.result(
    () => ({ entries }),
    () =>
      table(
        entries.map(({ time, via, action, subjects, detail }) => [
          ['dim', shortTime(time)],
          via,
          ['bold', ACTIONS[action].en],
          [
            subjects.slice(0, SUBJECTS_SHOWN).join(', '),
            subjects.length > SUBJECTS_SHOWN && `and ${subjects.length - SUBJECTS_SHOWN} more`,
            detail && `(${detail})`,
          ]
            .filter(Boolean)
            .join(' '),
        ]),
      ),
  );
}
