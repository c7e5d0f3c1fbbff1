import { create } from 'zustand';
import type { Done } from '../../src/contract/ipc/define';
import { noteOf, type Note } from '../../src/contract/notes';

const SHOWN_MS = 8000;

export interface Toast {
  key: number;
  text?: string;
  notes: Note[];
  undo?: string;
  failed?: boolean;
}

export const useToasts = create<{ toasts: Toast[] }>()(() => ({ toasts: [] }));

let nextKey = 0;

export const dismiss = (key: number): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.key !== key) }));

function show(toast: Omit<Toast, 'key'>): void {
  const key = nextKey++;
  // Only the latest success is kept, since an older undo would cut across it.
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ failed }) => failed && toast.failed).slice(-1), { ...toast, key }],
  }));
  if (!toast.failed) setTimeout(() => dismiss(key), SHOWN_MS * (1 + toast.notes.length));
}

export const announce = (text: string, done?: Done): void =>
  show({ text, notes: done?.notes ?? [], undo: done?.undo });

/** Shows the failure, if there is one, and then gives undefined. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    show({ notes: [noteOf(error)], failed: true });
    return undefined;
  }
}

/** Makes a change and says so, with a way to undo it. */
export async function perform(work: Promise<Done>, success: string): Promise<boolean> {
  const done = await attempt(work);
  if (done) announce(success, done);
  return done !== undefined;
}
