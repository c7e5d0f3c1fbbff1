import * as z from 'zod/mini';
import type { AuditEntry, TrashItem } from '../activity';
import type { Candidate, Finding, Removal, Review } from '../library';
import type { Diagnostic, Note } from '../notes';
import type { TextChange } from '../skills';
import { flag, returns, text, texts, type Done } from './define';

/** Names one install or update from its start, so that it can report progress and be cancelled. */
const job = z.uuid();

export const libraryCalls = {
  'install.open': returns<{ candidates: Candidate[]; needsName: boolean }>()({ job, source: text }),
  'install.review': returns<Review[]>()({
    job,
    choices: z.array(z.object({ path: text, name: z.optional(text) })),
    intoWorkspace: flag,
  }),
  /** Without ids, everything that Skillcase installed. */
  'update.review': returns<Review[]>()({ job, ids: z.optional(texts) }),
  'job.changes': returns<TextChange[]>()({ job, id: text }),
  'job.apply': returns<Done>()({ job, ids: texts, overwrite: flag, acceptCaution: flag }),
  'job.cancel': returns()({ job }),

  'skills.scan': returns<Finding[]>()({ id: text }),
  'skills.create': returns<string>()({ name: text, intoWorkspace: flag }),
  'skills.copy': returns<string>()({ id: text }),
  'skills.lintText': returns<Diagnostic[]>()({ id: text, text }),
  /** `base` is the text that the edit began from. */
  'skills.save': returns<Done>()({ id: text, file: text, text, base: text }),
  'skills.planRemoval': returns<{ removals: Removal[]; notes: Note[]; token: string }>()({ ids: texts }),

  'activity.list': returns<{ entries: AuditEntry[]; trash: TrashItem[] }>()({}),
  'trash.restore': returns<Done>()({ id: text }),
};
