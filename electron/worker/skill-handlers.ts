import fs from 'node:fs';
import path from 'node:path';
import {
  addWorkspace,
  removeWorkspace,
  setExternalRoot,
  setSourceDefault,
  setValue,
} from '../../src/core/configure';
import { searchSkills } from '../../src/catalog/search';
import { preferCopy, setEnabled, setPinned } from '../../src/targets/skillcase/switches';
import { explainSkill } from '../../src/targets/skillcase/explain';
import type { Handlers } from '../../src/contract/ipc';
import type { skillCalls } from '../../src/contract/ipc/skills';
import { Failure } from '../../src/contract/notes';
import { applyFix, proposeFix } from '../../src/core/fix';
import { detailOf } from '../../src/session/detail';
import { settingsFile } from '../../src/settings/model';
import { readSkill } from '../../src/skill/parse';
import { listFiles, previewResource } from '../../src/skill/resources';
import { abbreviate, realOrSame } from '../../src/system/paths';
import type { Services } from './services';

export function skillHandlers({ session, main, openCatalog }: Services): Handlers<typeof skillCalls> {
  const { core, host } = session;
  return {
    'catalog.open': ({ workspace }) => openCatalog(workspace),
    'catalog.rescan': () => core.diskChanged(),
    undo: async ({ token }) => {
      await session.undos.take(token)();
      return session.done([]);
    },
    accept: ({ token }) => session.offers.take(token)(),

    'skills.search': ({ query }) =>
      searchSkills(
        session.listed().map(({ skill }) => skill),
        query,
      ).map(({ id }) => id),
    'skills.switch': ({ ids, on }) =>
      session.change(ids, (catalog, skills) => setEnabled(core, catalog, skills, on)),
    'skills.pin': ({ ids, pinned }) =>
      session.change(ids, (catalog, skills) => setPinned(core, catalog, skills, pinned)),
    'skills.prefer': async ({ id }) => {
      const { catalog, skill } = session.find(id);
      return session.done([await preferCopy(core, catalog, skill)]);
    },
    'skills.detail': ({ id }) => detailOf(host, session.find(id)),
    'skills.files': ({ id }) => {
      const { skill } = session.find(id);
      const listing = listFiles(skill);
      // The scan stays out of resource folders, so they are watched once they are on show.
      const folders = skill.kind === 'folder' ? new Set(listing.files.map((file) => path.dirname(file))) : [];
      for (const folder of folders) core.disk.observer?.folder(path.join(skill.real, folder));
      return listing;
    },
    'skills.file': ({ id, file }) => previewResource(session.find(id).skill, file),
    'skills.show': ({ id, in: place }) => {
      const file = session.find(id).skill.path;
      return place === 'folder' ? main.reveal(file) : main.openInEditor(realOrSame(file));
    },
    'skills.explain': ({ id }) => {
      const { catalog, skill } = session.find(id);
      const change = proposeFix(skill);
      const fix = change && {
        ...change,
        token: session.offers.hold(() => {
          applyFix(host, skill, change);
          core.diskChanged([skill.path]);
          return session.done([]);
        }),
      };
      return { ...explainSkill(host, catalog, skill), fix };
    },
    'skills.compare': ({ id }) => {
      const { catalog, skill } = session.find(id);
      const winner = session.find(skill.shadowedBy ?? id, [catalog]).skill;
      return { path: winner.id, before: readSkill(winner).text ?? '', after: readSkill(skill).text ?? '' };
    },

    'problems.show': ({ path: shown }) => {
      const problem = session.problems.find(({ path: file }) => abbreviate(file, host.userHome) === shown);
      if (!problem) throw new Failure({ code: 'expired' });
      return main.reveal(problem.path);
    },
    'sources.setDefault': async ({ source, on }) => session.done([await setSourceDefault(core, source, on)]),
    'sources.setRoot': async ({ entry, listed }) =>
      session.done([await setExternalRoot(core, entry, listed)]),
    'workspaces.add': async ({ folder }) => {
      await addWorkspace(core, folder);
      return realOrSame(folder);
    },
    'workspaces.remove': async ({ folder }) => session.done([await removeWorkspace(core, folder)]),
    'settings.show': () => {
      const file = settingsFile(host);
      return fs.existsSync(file) ? main.openInEditor(realOrSame(file)) : main.reveal(host.home);
    },
    'settings.setBudget': async ({ tokens }) =>
      session.done([await setValue(core, ['skills', 'catalog_budget'], tokens)]),
    'settings.setRunCommands': async ({ on }) =>
      session.done([await setValue(core, ['chat', 'run_commands'], on)]),
  };
}
