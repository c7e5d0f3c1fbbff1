import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { Core } from '../../src/catalog/core';
import { toJson, type coreCalls, type Handlers } from '../../src/contract/ipc';
import { Session } from '../../src/session/session';
import { createHost } from '../../src/system/host';
import { answerWith, stackOf, type MainFunctions, type WorkerFunctions, type WorkerStart } from '../link';
import { skillHandlers } from './skill-handlers';
import type { Services } from './services';
import { chatHandlers } from './chat-handlers';
import { agentHandlers } from './agent-handlers';
import { libraryHandlers } from './library-handlers';

/** Long enough for the first list to be drawn before the disk is walked again to watch it. */
const WATCH_DELAY_MS = 300;

const start = workerData as WorkerStart;
const log = (text: string): void => void main.log(text);

async function open(): Promise<WorkerFunctions> {
  const core = await Core.open(createHost('app', start.env, start.flags), { restoreBuiltIns: true });
  const session = new Session(core, start.workspace, start.launchedIn);
  session.delta();

  let isStale = false;
  let isOpen = false;
  const flush = (): void => {
    if (!isStale || !isOpen) return;
    isStale = false;
    void main.emit('catalog', toJson(session.delta()));
  };
  core.subscribe(() => {
    isStale = true;
    setImmediate(flush);
  });
  const closers: (() => unknown)[] = [];
  const services: Services = {
    onClose: (closer) => closers.push(closer),
    session,
    main,
    emit: (name, payload) => void main.emit(name, toJson(payload)),
    resend: () => {
      isStale = isOpen = true;
      setTimeout(() => {
        core.watch();
        core.saveCache();
      }, WATCH_DELAY_MS);
    },
  };
  const handlers: Handlers<typeof coreCalls> = {
    ...skillHandlers(services),
    ...chatHandlers(services),
    ...agentHandlers(services),
    ...libraryHandlers(services),
  };

  return {
    async answer(name, input) {
      const answer = await answerWith(handlers, name, input, log);
      // The window gets the new catalog before the answer, so that it never shows the old state again.
      flush();
      return answer;
    },
    async close() {
      for (const closer of closers) await closer();
      core.close();
    },
  };
}

const main = createBirpc<MainFunctions, WorkerFunctions>(
  {
    answer: async (name, input) => (await opened).answer(name, input),
    close: async () => (await opened).close(),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => void parentPort?.on('message', listener),
    timeout: -1,
  },
);
const opened = open().then((functions) => {
  process.on('uncaughtException', (error) => log(stackOf(error)));
  return functions;
});
