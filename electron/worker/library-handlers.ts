import type { Handlers } from '../../src/contract/ipc';
import type { libraryCalls } from '../../src/contract/ipc/library';
import { Failure } from '../../src/contract/notes';
import { readAudit } from '../../src/changes/log';
import { Job } from '../../src/core/install';
import { planRemoval, removeSkills, restore } from '../../src/core/remove';
import { scanSkill } from '../../src/library/scan/scan';
import type { OpenSource } from '../../src/library/sources/open';
import { listTrash } from '../../src/changes/trash';
import { installedAmong } from '../../src/library/update';
import { copyToMySkills, createSkill, editSkill } from '../../src/library/write';
import { lintSkill } from '../../src/skill/lint';
import { parseSkill } from '../../src/skill/parse';
import { abbreviate } from '../../src/system/paths';
import type { Services } from './services';

const PROGRESS_EVERY_MS = 100;
const ACTIVITY_SHOWN = 2000;

export function libraryHandlers({ session, emit, onClose }: Services): Handlers<typeof libraryCalls> {
  const { core, host } = session;
  /** A window has one dialog, and so one job. */
  let current: { id: string; job: Job; source?: OpenSource } | undefined;
  onClose(() => current?.job.close());

  const begin = (id: string): NonNullable<typeof current> => {
    current?.job.close();
    let told = 0;
    const job = new Job(core, (progress) => {
      if (Date.now() - told < PROGRESS_EVERY_MS) return;
      told = Date.now();
      emit('progress', progress);
    });
    return (current = { id, job });
  };
  const running = (id: string): NonNullable<typeof current> => {
    if (current?.id !== id) throw new Failure({ code: 'expired' });
    return current;
  };

  return {
    'install.open': async ({ job, source: typed }) => {
      const begun = begin(job);
      begun.source = await begun.job.open(typed, host.userHome);
      const candidates = begun.source.candidates.map(({ path, name, description }) => ({
        path,
        name,
        description: description.slice(0, 160),
      }));
      return { candidates, needsName: begun.source.spec.kind === 'file' };
    },
    'install.review': ({ job: id, choices, intoWorkspace }) => {
      const { job, source } = running(id);
      if (!source) throw new Failure({ code: 'expired' });
      return job.reviewInstall({ source, choices, catalog: session.catalog, intoWorkspace });
    },
    'update.review': ({ job, ids }) =>
      begin(job).job.reviewUpdates(
        ids?.map((id) => session.find(id).skill) ??
          installedAmong(
            host,
            session.listed().map(({ skill }) => skill),
          ),
      ),
    'job.changes': ({ job, id }) => running(job).job.changes(id),
    'job.apply': async ({ job, ids, ...consent }) => {
      await running(job).job.apply(ids, consent);
      return session.done([]);
    },
    'job.cancel': ({ job }) => {
      if (current?.id === job) current.job.close();
    },

    'skills.scan': ({ id }) => scanSkill(session.find(id).skill),
    'skills.create': ({ name, intoWorkspace }) => createSkill(core, session.catalog, name, intoWorkspace),
    'skills.copy': ({ id }) => copyToMySkills(core, session.catalog, session.find(id).skill),
    'skills.lintText': ({ id, text }) => {
      const { skill } = session.find(id);
      return lintSkill(parseSkill(text, skill), skill);
    },
    'skills.save': async ({ id, file, text, base }) => {
      await editSkill(core, session.find(id).skill, [{ path: file, before: base, after: text }]);
      return session.done([]);
    },
    'skills.planRemoval': ({ ids }) => {
      // A skill that Skillcase did not install goes only when it is named alone.
      const groups = [...session.group(ids)].map(([catalog, skills]) => ({
        catalog,
        skills: ids.length === 1 ? skills : installedAmong(host, skills),
      }));
      const removals = groups.flatMap(({ catalog, skills }) => planRemoval(host, catalog, skills));
      const token = session.offers.hold(async () => {
        const trash = await removeSkills(
          core,
          groups.flatMap(({ skills }) => skills),
        );
        return session.done(trash.map((id) => () => restore(core, id)));
      });
      return {
        removals,
        token,
        notes:
          removals.length < ids.length ? [{ code: 'bulk-skips', total: ids.length - removals.length }] : [],
      };
    },

    'activity.list': () => ({
      entries: readAudit(host, ACTIVITY_SHOWN),
      trash: listTrash(host).map((item) => ({ ...item, path: abbreviate(item.path, host.userHome) })),
    }),
    'trash.restore': async ({ id }) => {
      await restore(core, id);
      return session.done([]);
    },
  };
}
