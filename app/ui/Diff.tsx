import { unifiedMergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import type { TextChange } from '../../src/contract/skills';
import { useWords } from '../state/words';
import { codeSetup } from './code-setup';
import { messages } from './messages';

export function Diff({ change: { path, before, after } }: { change: TextChange }): ReactNode {
  const m = useWords(messages);
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current!,
      doc: after,
      extensions: [
        codeSetup(path, m.changesTo(path)),
        EditorState.readOnly.of(true),
        EditorState.phrases.of({ '$ unchanged lines': m.unchangedLines }),
        before === ''
          ? []
          : unifiedMergeView({
              original: before,
              mergeControls: false,
              collapseUnchanged: { margin: 2, minSize: 4 },
            }),
      ],
    });
    return () => view.destroy();
  }, [path, before, after, m]);
  return <div ref={parent} className="code diff boxed" />;
}
