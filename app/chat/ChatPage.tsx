import { MessageSquare, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useModels } from '../models/state';
import { goTo } from '../state/navigation';
import { useWords } from '../state/words';
import { Button } from '../ui/controls';
import { Empty, Page } from '../ui/layout';
import './chat.css';
import { Composer } from './Composer';
import { ConversationList } from './ConversationList';
import { messages } from './messages';
import { newChat, useChat } from './state';
import { Transcript } from './Transcript';

function Turns(): ReactNode {
  const m = useWords(messages);
  const turns = useChat((chat) => chat.turns);
  const lacksModel = useModels()?.endpoints.length === 0;
  if (turns.length > 0) return <Transcript turns={turns} />;
  return (
    <Empty icon={MessageSquare} title={m.start} text={lacksModel ? m.startWithoutModel : m.startAbout}>
      {lacksModel && <Button onClick={() => goTo('models')}>{m.setUpModel}</Button>}
    </Empty>
  );
}

export default function ChatPage(): ReactNode {
  const m = useWords(messages);
  const id = useChat((chat) => chat.id);
  return (
    <Page
      name="chat"
      about={m.about}
      fills
      actions={
        <Button icon={SquarePen} onClick={newChat}>
          {m.newChat}
        </Button>
      }
    >
      <div className="chat">
        <ConversationList />
        <div key={id} className="page">
          <Turns />
          <Composer />
        </div>
      </div>
    </Page>
  );
}
