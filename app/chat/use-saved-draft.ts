import type { Editor } from '@tiptap/core';
import { useEffect } from 'react';
import type { Draft } from '../../src/contract/chat';
import { draftOf } from './draft';
import { saveDraft } from './state';

const SAVE_DELAY_MS = 300;

/** Keeps what is in the editor under `key`: after a pause in typing, on leaving, and on quitting. */
export function useSavedDraft(editor: Editor, key: string): void {
  useEffect(() => {
    let timer: number | undefined;
    let unsaved: Draft | undefined;
    const save = (): void => {
      if (unsaved) saveDraft(key, unsaved);
      unsaved = undefined;
    };
    const onUpdate = (): void => {
      unsaved = draftOf(editor);
      clearTimeout(timer);
      timer = setTimeout(save, SAVE_DELAY_MS);
    };
    editor.on('update', onUpdate);
    window.addEventListener('beforeunload', save);
    return () => {
      editor.off('update', onUpdate);
      window.removeEventListener('beforeunload', save);
      save();
    };
  }, [editor, key]);
}
