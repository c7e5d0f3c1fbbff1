import * as z from 'zod/mini';
import type { ChangeDetail, ChangeRow, TrashItem } from '../changes';
import type { Note } from '../notes';
import type { FileListing } from '../skills';
import { returns, text, texts, type Outcome } from './define';

export const changeCalls = {
  /** Carries out a plan that an earlier call offered and the user has seen. */
  accept: returns<Outcome>()({ token: text }),
  /** Without an id, the latest change. */
  undo: returns<Outcome>()({ id: z.optional(text) }),
  'activity.list': returns<{ changes: ChangeRow[]; trash: TrashItem[]; faults: Note[] }>()({}),
  'activity.detail': returns<ChangeDetail>()({ id: text }),
  'trash.files': returns<FileListing>()({ id: text }),
  'trash.read': returns<string>()({ id: text, file: text }),
  'trash.restore': returns<Outcome>()({ id: text }),
  /** Without ids, everything. */
  'trash.delete': returns<Outcome>()({ ids: z.optional(texts) }),
};
