import * as z from 'zod/mini';
import type { Explanation, FileContent, FileListing, SkillDetail, TextChange } from '../skills';
import { SOURCES } from '../sources';
import { flag, returns, text, texts, type Done } from './define';

export const skillCalls = {
  /** Starts the `catalog` events afresh. Without a workspace, it stays in the one that is open. */
  'catalog.open': returns()({ workspace: z.optional(z.nullable(text)) }),
  'catalog.rescan': returns()({}),
  undo: returns<Done>()({ token: text }),

  'skills.search': returns<string[]>()({ query: text }),
  'skills.switch': returns<Done>()({ ids: texts, on: flag }),
  'skills.pin': returns<Done>()({ ids: texts, pinned: flag }),
  'skills.prefer': returns<Done>()({ id: text }),
  'skills.detail': returns<SkillDetail>()({ id: text }),
  'skills.files': returns<FileListing>()({ id: text }),
  'skills.file': returns<FileContent>()({ id: text, file: text }),
  'skills.show': returns()({ id: text, in: z.enum(['folder', 'editor']) }),
  'skills.explain': returns<Explanation & { fix?: TextChange & { token: string } }>()({ id: text }),
  'skills.compare': returns<TextChange>()({ id: text }),
  /** Carries out a change that an earlier call offered and the user has seen. */
  accept: returns<Done>()({ token: text }),

  'problems.show': returns()({ path: text }),
  'sources.setDefault': returns<Done>()({ source: z.enum(SOURCES), on: flag }),
  'sources.setRoot': returns<Done>()({ entry: text.check(z.minLength(1)), listed: flag }),
  'workspaces.add': returns<string>()({ folder: text }),
  'workspaces.remove': returns<Done>()({ folder: text }),
  'settings.show': returns()({}),
  'settings.setBudget': returns<Done>()({ tokens: z.int().check(z.gte(0)) }),
  'settings.setRunCommands': returns<Done>()({ on: flag }),
};
