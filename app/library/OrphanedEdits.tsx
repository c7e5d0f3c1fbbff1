import type { ReactNode } from 'react';
import { useCatalog } from '../state/catalog';
import { useWords } from '../state/words';
import { copyText } from '../ui/clipboard';
import { Button } from '../ui/controls';
import { Notice } from '../ui/layout';
import { setEdit, useEdits } from './edits';
import { messages } from './messages';

/** Unsaved text whose skill has gone is still the user's to keep. */
export function OrphanedEdits(): ReactNode {
  const m = useWords(messages);
  const positions = useCatalog((catalog) => catalog.positions);
  const { edits } = useEdits();
  return edits
    .filter(({ id, base, text }) => text !== base && !positions.has(id))
    .map(({ id, file, text }) => (
      <Notice
        key={`${id}/${file}`}
        tone="warning"
        actions={
          <>
            <Button compact onClick={() => copyText(text)}>
              {m.copyText}
            </Button>
            <Button compact onClick={() => setEdit(id, file)}>
              {m.discard}
            </Button>
          </>
        }
      >
        {m.orphaned(`${id}/${file}`)}
      </Notice>
    ));
}
