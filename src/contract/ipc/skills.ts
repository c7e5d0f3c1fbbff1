import * as z from 'zod/mini';
import type { Explanation, FileContent, FileListing, SkillDetail, TextChange } from '../skills';
import { SOURCES } from '../sources';
import { flag, returns, text, texts, type OfferedPlan, type Outcome } from './define';

export const skillCalls = {
  /** Starts the `catalog` events afresh. Without a workspace, it stays in the one that is open. */
  'catalog.open': returns()({ workspace: z.optional(z.nullable(text)) }),
  'catalog.rescan': returns()({}),

  'skills.search': returns<string[]>()({ query: text }),
  'skills.switch': returns<Outcome>()({ ids: texts, on: flag }),
  'skills.pin': returns<Outcome>()({ ids: texts, pinned: flag }),
  'skills.prefer': returns<Outcome>()({ id: text }),
  'skills.detail': returns<SkillDetail>()({ id: text }),
  'skills.files': returns<FileListing>()({ id: text }),
  'skills.file': returns<FileContent>()({ id: text, file: text }),
  'skills.show': returns()({ id: text, in: z.enum(['folder', 'editor']) }),
  'skills.explain': returns<Explanation & { fix?: OfferedPlan }>()({ id: text }),
  'skills.compare': returns<TextChange>()({ id: text }),
  'problems.show': returns()({ path: text }),
  'sources.setDefault': returns<Outcome>()({ source: z.enum(SOURCES), on: flag }),
  'sources.setRoot': returns<Outcome>()({ entry: text.check(z.minLength(1)), listed: flag }),
  'workspaces.add': returns<string>()({ folder: text }),
  'workspaces.remove': returns<Outcome>()({ folder: text }),
  'settings.show': returns()({}),
  'settings.setBudget': returns<Outcome>()({ tokens: z.int().check(z.gte(0)) }),
  'settings.setRunCommands': returns<Outcome>()({ on: flag }),
};
