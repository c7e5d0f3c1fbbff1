import { create } from 'zustand';
import type { Preferences } from '../../src/contract/preferences';
import { normalise } from '../../src/contract/text';
import { call } from '../bridge';
import { perform } from '../state/changes';
import { preferences, setPreferences, useAppearance } from '../state/preferences';

const SAVE_DELAY_MS = 500;

export type Edit = Preferences['edits'][number];

/** Open editors. They outlive the preview, and those with changes outlive the app. */
export const useEdits = create<{ edits: Edit[] }>()(() => ({ edits: [] }));

const stopWaiting = useAppearance.subscribe(() => {
  stopWaiting();
  useEdits.setState({ edits: preferences().edits });
});

let timer: number | undefined;

function keep(): void {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  setPreferences({ edits: useEdits.getState().edits.filter(({ base, text }) => base !== text) });
}

window.addEventListener('beforeunload', keep);

/** Without `change`, the edit ends. */
export function setEdit(id: string, file: string, change?: Pick<Edit, 'base' | 'text'>): void {
  const others = useEdits.getState().edits.filter((edit) => edit.id !== id || edit.file !== file);
  useEdits.setState({ edits: change ? [...others, { id, file, ...change }] : others });
  timer ??= setTimeout(keep, SAVE_DELAY_MS);
}

/** The editor works without a BOM and with LF; saving puts back what the file had. */
export const beginEdit = (id: string, file: string, text: string): void =>
  setEdit(id, file, { base: normalise(text), text: normalise(text) });

export const editOf = (id: string, file: string): Edit | undefined =>
  useEdits.getState().edits.find((edit) => edit.id === id && edit.file === file);

/** Writes `text` over `base`, and says whether that worked. */
export async function saveEdit(edit: Edit): Promise<boolean> {
  const { id, file, text } = edit;
  if (!(await perform(call('skills.save', edit)))) return false;
  // What was typed while the save was on its way is still unsaved.
  const latest = editOf(id, file)?.text ?? text;
  setEdit(id, file, latest === text ? undefined : { base: text, text: latest });
  return true;
}
