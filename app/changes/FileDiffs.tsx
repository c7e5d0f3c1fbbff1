import type { ReactNode } from 'react';
import type { FileDiff } from '../../src/contract/changes';
import { useWords } from '../state/words';
import { Diff } from '../ui/Diff';
import { Folded } from '../ui/Folded';
import { diffKinds, messages } from './messages';

const OPEN_FILES = 3;
const LISTED = 100;

/** What a change did or would do, file by file. */
export function FileDiffs({ diffs }: { diffs: FileDiff[] }): ReactNode {
  const m = useWords(messages);
  const kinds = useWords(diffKinds);
  return (
    <>
      {diffs.slice(0, LISTED).map(({ path, kind, text }, index) => (
        <Folded
          key={path}
          open={index < OPEN_FILES}
          title={
            <>
              <span className="badge">{kinds[kind]}</span> <code className="wrap">{path}</code>
            </>
          }
        >
          {text ? <Diff tinted change={{ path, ...text }} /> : <p className="muted small">{m.notShown}</p>}
        </Folded>
      ))}
      {diffs.length > LISTED && <p className="muted">{m.more(diffs.length - LISTED)}</p>}
    </>
  );
}
