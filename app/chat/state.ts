import { create } from 'zustand';
import type { Draft, Turn } from '../../src/contract/chat';
import { call, listen } from '../bridge';
import { useCatalog } from '../state/catalog';
import { goTo } from '../state/navigation';
import { preferences, setPreferences } from '../state/preferences';
import { attempt } from '../state/toasts';

const RECENT_KEPT = 10;
/** The draft of a conversation that has not begun, whatever id it will get. */
const NEW_DRAFT = 'new';

interface ChatState {
  id: string;
  /** It has no turn on disk yet. */
  isNew: boolean;
  turns: Turn[];
  /** The skills that are active for the next run, in place of the switches. */
  only?: string[];
  /** Goes up when the list of conversations may have changed. */
  listVersion: number;
}

const fresh = (): Pick<ChatState, 'id' | 'isNew' | 'turns'> => ({
  id: crypto.randomUUID(),
  isNew: true,
  turns: [],
});

export const useChat = create<ChatState>()(() => ({ ...fresh(), listVersion: 0 }));

export const listChanged = (): void =>
  useChat.setState(({ listVersion }) => ({ listVersion: listVersion + 1 }));

export function newChat(): void {
  useChat.setState(fresh());
  goTo('chat');
}

export async function openChat(id: string): Promise<void> {
  const turns = await attempt(call('chat.open', { id }));
  if (turns) useChat.setState({ id, turns, isNew: false });
}

export const draftKey = ({ id, isNew }: Pick<ChatState, 'id' | 'isNew'>): string => (isNew ? NEW_DRAFT : id);

export function saveDraft(key: string, draft: Draft): void {
  const { [key]: saved = [], ...others } = preferences().drafts;
  if (JSON.stringify(saved) !== JSON.stringify(draft))
    setPreferences({ drafts: draft.length > 0 ? { ...others, [key]: draft } : others });
}

export function noteRecent(id: string): void {
  setPreferences({ recentSkills: [...new Set([id, ...preferences().recentSkills])].slice(0, RECENT_KEPT) });
}

listen('turn', ({ id, turn }) => {
  const { id: open, turns } = useChat.getState();
  if (id === open)
    useChat.setState({ isNew: false, turns: [...turns.filter(({ index }) => index < turn.index), turn] });
  if (turn.status !== 'running' || turn.steps.length === 0) listChanged();
});

// A conversation and an override belong to one workspace.
useCatalog.subscribe(({ summary }, before) => {
  if (summary?.workspace !== before.summary?.workspace) useChat.setState({ ...fresh(), only: undefined });
});
