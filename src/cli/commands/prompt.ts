import { randomUUID } from 'node:crypto';
import { withOnly } from '../../catalog/resolve';
import { count } from '../../contract/language';
import { say } from '../../contract/notes';
import { slashName } from '../../contract/skills';
import { composeTurn } from '../../prompt/turn';
import type { Context } from '../context';
import { linesOf, tell } from '../terminal';

export function prompt(context: Context, words: string[], flags: { skill?: string[]; only?: string }): void {
  const chosen = flags.only
    ?.split(',')
    .map((ref) => ref.trim())
    .filter(Boolean)
    .map((ref) => context.skill(ref));
  const catalog = chosen ? withOnly(context.catalog, chosen) : context.catalog;
  const tags = (flags.skill ?? []).flatMap((ref) => {
    const { id, name } = context.skill(ref, catalog);
    return [{ id, command: /^\/[^/]+$/.test(ref) ? ref.slice(1) : slashName(name) }, { text: ' ' }];
  });
  const { system, user, loaded, shortened, omitted, answer } = composeTurn(
    catalog,
    [...tags, { text: words.join(' ') }],
    randomUUID(),
  );
  context.result(
    () => ({ system, user, loaded: loaded.map(({ id }) => id), omitted, shortened, answer }),
    () => linesOf(answer ?? `${system}\n\n${user}`),
  );
  tell(...catalog.problems.filter(({ code }) => code === 'settings-invalid').map((problem) => say(problem)));
  if (!context.flags.json && shortened.length + omitted.length > 0) {
    tell(
      `To fit the budget, ${count(shortened.length, 'description')} shortened and ${count(omitted.length, 'skill')} left out; --json names them.`,
    );
  }
}
