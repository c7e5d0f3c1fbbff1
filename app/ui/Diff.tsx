import { unifiedMergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import type { TextChange } from '../../src/contract/skills';
import { useWords } from '../state/words';
import { codeSetup } from './code-setup';
import { classes } from './controls';
import { messages } from './messages';

export function Diff({
  change: { path, before, after },
  tinted,
}: {
  change: TextChange;
  /** A text that is all new is green too, rather than plain for reading. */
  tinted?: boolean;
}): ReactNode {
  const isOneSided = before === '' || after === '';
  const m = useWords(messages);
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current!,
      doc: after || before,
      extensions: [
        codeSetup(path, m.changesTo(path)),
        EditorState.readOnly.of(true),
        EditorState.phrases.of({ '$ unchanged lines': m.unchangedLines }),
        isOneSided
          ? []
          : unifiedMergeView({
              original: before,
              mergeControls: false,
              collapseUnchanged: { margin: 2, minSize: 4 },
            }),
      ],
    });
    return () => view.destroy();
  }, [path, before, after, isOneSided, m]);
  return (
    <div
      ref={parent}
      className={classes(
        'code diff boxed',
        after === '' ? 'all-removed' : tinted && before === '' && 'all-added',
      )}
    />
  );
}
