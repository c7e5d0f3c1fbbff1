import type { ReactNode } from 'react';
import { cureFor, say, sayInFull, severityOf, type Diagnostic, type Note } from '../../src/contract/notes';
import { useLanguage, useWords } from '../state/words';
import { Notice } from './layout';
import { messages } from './messages';

/** In messages, `backticks` mark code: it is every second part. */
export const splitCode = (text: string): string[] => text.split(/`([^`]+)`/);

export function Prose({ text }: { text: string }): ReactNode {
  return splitCode(text).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function Said({ note }: { note: Note }): ReactNode {
  return <Prose text={sayInFull(note, useLanguage())} />;
}

export function FailureNotice({ note, actions }: { note: Note | undefined; actions?: ReactNode }): ReactNode {
  return (
    note && (
      <div role="alert">
        <Notice tone="error" actions={actions}>
          <Said note={note} />
        </Notice>
      </div>
    )
  );
}

export function DiagnosticNotice({
  diagnostic,
  place,
  actions,
}: {
  diagnostic: Diagnostic;
  place?: string;
  actions?: ReactNode;
}): ReactNode {
  const [language, m] = [useLanguage(), useWords(messages)];
  return (
    <Notice tone={severityOf(diagnostic)} actions={actions}>
      {place && <div className="mono">{place}</div>}
      <Prose text={say(diagnostic, language)} />
      <div className="muted small">
        {diagnostic.line !== undefined &&
          diagnostic.code !== 'settings-invalid' &&
          `${m.line(diagnostic.line)} · `}
        <Prose text={cureFor(diagnostic, language)} />
      </div>
    </Notice>
  );
}
