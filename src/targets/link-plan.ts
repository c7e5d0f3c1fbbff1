import path from 'node:path';
import { linkOutOfProject } from '../catalog/project';
import { toolHome } from '../catalog/root-table';
import type { Discovery, Found, Location } from '../catalog/types';
import type { Note } from '../contract/notes';
import { folderNameFor } from '../skill/folder-name';
import { abbreviate, realOrSame } from '../system/paths';
import { isPresent } from '../system/read';
import { memoise } from '../system/values';
import type { Agent, AgentEnvironment } from './agent';
import { isOwnLink, type Link } from './links';
import type { Status } from './status';

export interface LinkPlan {
  link: Link[];
  unlink: Link[];
  /** Every skill, as it would then lie. */
  skills: Found[];
  /** By position, the skills that need a link and cannot have one. */
  obstacles: Map<number, Note>;
}

/** The links that would show skills to an agent, and those of Skillcase's that would go. `wishes` is by position. */
export function planLinks(
  agent: Agent,
  environment: AgentEnvironment,
  { found, roots }: Discovery,
  before: Status[],
  wishes: Map<number, boolean>,
): LinkPlan {
  const {
    host,
    chain: [open],
    files,
  } = environment;
  const rules = agent.rules(environment);
  const plan: LinkPlan = { link: [], unlink: [], skills: [...found], obstacles: new Map() };
  const taken = new Set<string>();
  // One root may be a link to another, and then a link in it shows in both.
  const rootsAt = memoise((folder: string) =>
    roots.filter((root) => root.path === folder || root.real === realOrSame(folder)),
  );

  for (const [position, on] of wishes) {
    const skill = found[position]!;
    // A project's skill is linked inside the project, so that it does not spread to every other.
    const folder =
      skill.root.scope === 'workspace' && open
        ? path.join(open, agent.workspaceRoot)
        : path.join(toolHome(host, agent.id), 'skills');
    const locationsOf = (link: string): Location[] =>
      rootsAt(folder).map((root) => ({ path: path.join(root.path, path.basename(link)), root, depth: 1 }));

    if (on && before[position]!.linkable) {
      const link = path.join(folder, folderNameFor(skill.name));
      const escape = skill.root.scope === 'workspace' && open && linkOutOfProject(host, open, folder);
      if (escape) {
        plan.obstacles.set(position, escape);
        continue;
      }
      if (isPresent(link) || taken.has(link)) {
        plan.obstacles.set(position, { code: 'link-place-taken', path: abbreviate(link, host.userHome) });
        continue;
      }
      taken.add(link);
      plan.link.push({ path: link, target: skill.real });
      plan.skills[position] = { ...skill, locations: [...skill.locations, ...locationsOf(link)] };
    } else if (!on && before[position]!.state === 'on') {
      const link = skill.locations.find(
        (location) => path.dirname(location.path) === folder && isOwnLink(files.ledger(), location.path),
      )?.path;
      if (link === undefined) continue;
      // Where that link is all that shows the skill to this agent, off takes it away again.
      const through = locationsOf(link).map((location) => location.path);
      const locations = skill.locations.filter((location) => !through.includes(location.path));
      if (locations.length === 0 || locations.some((location) => 'rank' in rules.locate(skill, location)))
        continue;
      plan.unlink.push({ path: link, target: skill.real });
      plan.skills[position] = { ...skill, locations };
    }
  }
  return plan;
}
