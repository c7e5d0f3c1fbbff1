import type { Handlers } from '../../src/contract/ipc';
import type { changeCalls } from '../../src/contract/ipc/changes';
import { detailOfChange, listChanges } from '../../src/core/activity';
import { planRestore } from '../../src/core/restore';
import { planDelete, readTrashFile, trashFiles, trashItems } from '../../src/core/trash';
import { planUndo } from '../../src/core/undo';
import { abbreviate } from '../../src/system/paths';
import { logFile } from '../../src/changes/places';
import type { Services } from './services';

const CHANGES_SHOWN = 2000;

export function changeHandlers({ session }: Services): Handlers<typeof changeCalls> {
  const { core, host } = session;
  return {
    accept: ({ token }) => session.accept(token),
    undo: ({ id }) => session.perform(() => planUndo(core, session.catalog.view, id)),
    'activity.list': () => {
      // Some commands change nothing else that the window watches.
      core.disk.observe(logFile(host));
      const { rows, faults } = listChanges(host, CHANGES_SHOWN);
      const trash = trashItems(host);
      return {
        changes: rows,
        trash: trash.items.map((item) => ({ ...item, path: abbreviate(item.path, host.userHome) })),
        faults: [...faults, ...trash.faults],
      };
    },
    'activity.detail': ({ id }) => detailOfChange(host, id),
    'trash.files': ({ id }) => trashFiles(host, id),
    'trash.read': ({ id, file }) => readTrashFile(host, id, file),
    'trash.restore': ({ id }) => session.perform(() => planRestore(core, session.catalog.view, id)),
    'trash.delete': ({ ids }) => session.perform(() => planDelete(core, ids)),
  };
}
