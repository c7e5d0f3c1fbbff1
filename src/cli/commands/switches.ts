import { activeSkills, skillWithId } from '../../catalog/find';
import { disableOnSurface, preferCopy, setEnabled, setPinned } from '../../targets/skillcase/switches';
import type { Skill } from '../../catalog/types';
import { say } from '../../contract/notes';
import { isSwitchable } from '../../contract/skills';
import type { AgentId } from '../../contract/sources';
import type { Context } from '../context';
import { skillJson } from '../shapes';
import { tell } from '../terminal';

/** Every reference is resolved before anything is written. */
function chosen(context: Context, refs: string[], turnsOn = true): Skill[] {
  context.core.requireSettings();
  return [...new Set(refs.map((ref) => (turnsOn ? context.skillToTrust(ref) : context.skill(ref))))];
}

/** Reports the state as it is read back, not as it was asked for. */
function report(context: Context, before: Skill[]): Skill[] {
  const skills = before.flatMap(({ id }) => skillWithId(context.catalog, id) ?? []);
  context.result(
    () => ({ skills: skills.map((skill) => skillJson(context.host, skill)) }),
    () =>
      skills.map((skill) => [
        ['bold', skill.name],
        ` is ${skill.state}${skill.pinned ? ' and pinned' : ''} `,
        ['dim', skill.id],
      ]),
  );
  return skills;
}

export async function enable(
  context: Context,
  refs: string[],
  { agent }: { agent?: AgentId },
): Promise<void> {
  if (agent) return (await import('./agents')).switchInAgent(context, refs, agent, true);
  const skills = chosen(context, refs);
  const shared = (): string =>
    JSON.stringify([context.core.settings.skills.enabled, context.core.settings.skills.disabled]);
  const before = shared();
  await setEnabled(context.core, context.catalog, skills, true);
  if (context.flags.surface && shared() !== before)
    tell('This counts on every surface: only switching off can be for one alone.');
  for (const skill of report(context, skills).filter((candidate) => !isSwitchable(candidate))) {
    tell(
      `${skill.name}: ${say(skill.reason)}${skill.shadowedBy ? ` ${say({ code: 'do-prefer', id: skill.id })}` : ''}`,
    );
    context.fail();
  }
}

export async function disable(
  context: Context,
  refs: string[],
  { agent }: { agent?: AgentId },
): Promise<void> {
  if (agent) return (await import('./agents')).switchInAgent(context, refs, agent, false);
  const { core, flags } = context;
  const skills = chosen(context, refs, false);
  const switchOff = (batch: Skill[]): Promise<unknown> =>
    flags.surface
      ? disableOnSurface(core, context.catalog, batch, flags.surface)
      : setEnabled(core, context.catalog, batch, false);
  await switchOff(skills);

  // Another copy can take over the name. Whoever gave a name meant that copy too; whoever gave an id is told.
  const names = new Set(skills.map(({ name }) => name));
  const typed = new Set(refs.map((ref) => ref.replace(/^\//, '')));
  for (;;) {
    const successors = activeSkills(context.catalog).filter((skill) => names.has(skill.name));
    const meant = successors.filter(
      ({ id, name }) => typed.has(name) && !skills.some((done) => done.id === id),
    );
    if (meant.length === 0) {
      tell(...successors.map(({ id, name }) => `${name} is still active, from ${id}.`));
      break;
    }
    await switchOff(meant);
    skills.push(...meant);
  }
  report(context, skills);
}

export async function pin(context: Context, refs: string[]): Promise<void> {
  const skills = chosen(context, refs);
  await setPinned(context.core, context.catalog, skills, true);
  const idle = report(context, skills).filter(({ state }) => state !== 'active');
  tell(...idle.map(({ name }) => `The pin counts only while ${name} is active.`));
}

export async function unpin(context: Context, refs: string[]): Promise<void> {
  const skills = chosen(context, refs, false);
  await setPinned(context.core, context.catalog, skills, false);
  report(context, skills);
}

export async function prefer(context: Context, ref: string): Promise<void> {
  const skills = chosen(context, [ref]);
  for (const skill of skills) await preferCopy(context.core, context.catalog, skill);
  if (report(context, skills).some(({ state }) => state !== 'active')) context.fail();
}
