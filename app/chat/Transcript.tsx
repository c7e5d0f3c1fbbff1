import { Copy, RotateCcw } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { SkillUse, Turn } from '../../src/contract/chat';
import { call } from '../bridge';
import { openDialog } from '../state/navigation';
import { attempt } from '../state/toasts';
import { useWords } from '../state/words';
import { copyText } from '../ui/clipboard';
import { Button, IconButton } from '../ui/controls';
import { Busy } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';
import { useChat } from './state';
import { ToolView } from './ToolView';

const PAGE = 8;

function TagButton({ skill, text }: { skill: SkillUse; text: string }): ReactNode {
  return (
    <button type="button" className="tag" onClick={() => openDialog({ kind: 'preview', skill })}>
      {text}
    </button>
  );
}

const TurnView = memo(function TurnView({ turn, isLast }: { turn: Turn; isLast: boolean }): ReactNode {
  const m = useWords(messages);
  const { draft, loaded, steps, status, failure, local } = turn;
  const replyText = steps.flatMap((step) => ('text' in step ? step.text : [])).join('\n\n');
  const isWaiting = steps.some((step) => 'state' in step && step.state === 'waiting');
  const uses = (label: string, skills: SkillUse[]): ReactNode =>
    skills.length > 0 && (
      <>
        {label}{' '}
        {skills.map((skill) => (
          <TagButton key={skill.id} skill={skill} text={skill.name} />
        ))}
      </>
    );
  return (
    <article className="turn stack">
      <div className="said wrap">
        {draft.map((part, index) =>
          'text' in part ? (
            part.text
          ) : (
            <TagButton key={index} skill={{ id: part.id, name: part.command }} text={`/${part.command}`} />
          ),
        )}
      </div>
      {loaded.length > 0 && (
        <div className="across wrapping muted small">
          {uses(
            m.loaded,
            loaded.filter(({ pinned }) => !pinned),
          )}
          {uses(
            m.pinned,
            loaded.filter(({ pinned }) => pinned),
          )}
        </div>
      )}
      {local ? (
        <pre className="boxed" tabIndex={0}>
          {replyText || m.noCommands}
        </pre>
      ) : (
        steps.map((step, index) =>
          'text' in step ? <Markdown key={index} text={step.text} /> : <ToolView key={index} step={step} />,
        )
      )}
      <FailureNotice note={failure} />
      {status === 'running' ? (
        !isWaiting && <Busy text={m.working} />
      ) : (
        <div className="across">
          {status === 'stopped' && <span className="muted small">{m.stopped}</span>}
          {replyText && (
            <IconButton compact icon={Copy} label={m.copyReply} onClick={() => copyText(replyText)} />
          )}
          {isLast && !local && (
            <Button
              compact
              look={status === 'done' ? 'quiet' : undefined}
              icon={RotateCcw}
              onClick={() => void attempt(call('chat.retry', { id: useChat.getState().id }))}
            >
              {m.retry}
            </Button>
          )}
        </div>
      )}
    </article>
  );
});

export function Transcript({ turns }: { turns: Turn[] }): ReactNode {
  const m = useWords(messages);
  const [first, setFirst] = useState(Math.max(0, turns.length - PAGE));
  return (
    // Laid out from the bottom, so that it follows a reply unless the reader has scrolled up.
    <div
      className="transcript scroll"
      role="log"
      aria-label={m.transcript}
      aria-busy={turns.at(-1)?.status === 'running'}
      tabIndex={0}
    >
      <div>
        {first > 0 && (
          <Button look="quiet" onClick={() => setFirst(Math.max(0, first - PAGE))}>
            {m.earlier}
          </Button>
        )}
        {turns.slice(first).map((turn) => (
          <TurnView key={turn.index} turn={turn} isLast={turn === turns.at(-1)} />
        ))}
      </div>
    </div>
  );
}
