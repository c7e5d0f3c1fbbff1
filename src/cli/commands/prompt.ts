import { randomUUID } from 'node:crypto';
import { isUsable, withOnly } from '../../catalog/resolve';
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
    .map((ref) => context.skillToTrust(ref));
  tell(
    ...(chosen ?? [])
      .filter((skill) => !isUsable(skill))
      .map(({ name, reason }) => `${name} is left out. ${say(reason)}`),
  );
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
  if (!context.flags.json && shortened.length + omitted.length > 0) {
    tell(
      `To fit the budget, ${count(shortened.length, 'description')} shortened and ${count(omitted.length, 'skill')} left out; --json names them.`,
    );
  }
}
