import { Chat } from '../../src/chat/chat';
import { tidied } from '../../src/chat/endpoints';
import type { Handlers } from '../../src/contract/ipc';
import type { chatCalls } from '../../src/contract/ipc/chat';
import { Failure } from '../../src/contract/notes';
import { complete } from '../../src/prompt/complete';
import type { Services } from './services';

export function chatHandlers({ session, main, emit, onClose }: Services): Handlers<typeof chatCalls> {
  const chat = new Chat(session, (id, turn) => emit('turn', { id, turn }));
  onClose(() => chat.stop());
  return {
    'chat.list': () => chat.store.list(),
    'chat.open': ({ id }) => chat.turns(id),
    'chat.rename': ({ id, title }) => {
      const header = chat.store.header(id);
      if (!header) throw new Failure({ code: 'expired' });
      chat.store.saveHeader(id, { ...header, title });
    },
    'chat.delete': async ({ id }) => {
      await chat.stop(id);
      chat.store.delete(id);
    },
    'chat.complete': ({ id, only, query, recent }) => complete(chat.catalog(id, only), query, recent),
    'chat.preview': ({ id, draft, only }) => chat.preview(id, draft, only),
    'chat.send': async ({ id, draft, only }) => chat.send(id, draft, only, await main.modelAccess()),
    'chat.retry': async ({ id }) => chat.retry(id, await main.modelAccess()),
    'chat.stop': ({ id }) => chat.stop(id),
    'chat.approve': ({ approval, approved }) => chat.approve(approval, approved),
    'models.available': async ({ endpoint, key }) =>
      (await import('../../src/chat/provider')).listModels(await main.connectionTo(tidied(endpoint), key)),
    'models.test': async ({ endpoint, key }) =>
      (await import('../../src/chat/reply')).testConnection(await main.connectionTo(tidied(endpoint), key)),
  };
}
