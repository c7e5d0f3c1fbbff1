import { placeStep, planOf, type Plan } from '../changes/plan';
import { ConversationStore, titleIn } from '../chat/store';
import { aboutAll } from '../contract/messages/titles';
import { isPresent } from '../system/read';
import type { Core } from './core';

export function planDeleteConversation({ host }: Core, id: string): Plan {
  const folder = new ConversationStore(host).place(id);
  const name = titleIn(folder) ?? id;
  return planOf(
    { action: 'chat-delete', ...aboutAll([{ id, name }]) },
    isPresent(folder) ? [placeStep(folder, { name })] : [],
  );
}
