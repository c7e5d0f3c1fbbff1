import type { Note } from '../contract/notes';
import type { Surface } from '../contract/skills';
import type { Source } from '../contract/sources';
import type { Settings } from '../settings/model';
import { asStrings, dig } from '../system/values';
import type { Found } from './found';
import type { Discovery } from './types';

export interface Enablement {
  switch: 'on' | 'off' | 'off-by-default';
  reason: Note;
}

/** The settings lists that switch skills off on a surface. */
export const disablingLists = (surface: Surface): string[][] => [
  ['skills', 'disabled'],
  ...(surface === 'app' ? ['app', 'tui'] : [surface]).map((name) => ['skills', 'disabled_by_surface', name]),
];

export const entriesIn = (settings: Settings, list: string[]): string[] => asStrings(dig(settings, ...list));

/** The source that turns a skill on without any entry, if there is one. */
export const onByDefaultThrough = ({ locations }: Found, settings: Settings): Source | undefined =>
  locations.find(({ root }) => root.trusted && settings.skills.auto_enable.includes(root.source))?.root
    .source;

/** Whether each copy is switched on, regardless of the others. */
export function decideEnablement(
  { found, refs }: Discovery,
  settings: Settings,
  surface: Surface,
): Enablement[] {
  const disabled = disablingLists(surface).map((list) => ({
    list: list.join('.'),
    naming: refs.entriesNaming(entriesIn(settings, list), { untrustedByName: true }),
  }));
  const enabled = refs.entriesNaming(settings.skills.enabled, { untrustedByName: false });

  return found.map((skill, position): Enablement => {
    for (const { list, naming } of disabled) {
      const entry = naming.get(position)?.[0];
      if (entry !== undefined) return { switch: 'off', reason: { code: 'switched-off', entry, list } };
    }
    const entry = enabled.get(position)?.[0];
    if (entry !== undefined) return { switch: 'on', reason: { code: 'switched-on', entry } };
    const source = onByDefaultThrough(skill, settings);
    if (source) return { switch: 'on', reason: { code: 'on-by-default', source } };
    const reason: Note = skill.root.trusted
      ? { code: 'off-by-default', source: skill.root.source }
      : { code: 'workspace-not-added' };
    return { switch: 'off-by-default', reason };
  });
}
