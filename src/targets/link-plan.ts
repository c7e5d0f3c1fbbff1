import path from 'node:path';
import type { Found, Location } from '../catalog/found';
import { linkOutOfProject } from '../catalog/project';
import { toolHome } from '../catalog/root-table';
import type { Discovery } from '../catalog/types';
import { obstacleAt, realPlace } from '../changes/plan';
import type { Note } from '../contract/notes';
import { folderNameFor } from '../skill/folder-name';
import { abbreviate, realOrSame } from '../system/paths';
import { isPresent } from '../system/read';
import { memoise } from '../system/values';
import type { Agent, AgentEnvironment } from './agent';
import { isOwnLink, type Link } from './links';
import { placementOf, type Status } from './status';

export interface LinkPlan {
  link: Link[];
  unlink: Link[];
  /** Every skill, as it would then lie. */
  skills: Found[];
  /** By position, the skills that need a link and cannot have one. */
  obstacles: Map<number, Note>;
}

/** Why no link can be made here, if none can. `planned` has the real places of links that are about to be. */
function obstacleToLink(
  { host, chain: [open] }: AgentEnvironment,
  skill: Found,
  link: string,
  planned: Set<string>,
): Note | undefined {
  const escape =
    skill.root.scope === 'workspace' && open ? linkOutOfProject(host, open, path.dirname(link)) : undefined;
  if (escape) return escape;
  if (isPresent(link) || planned.has(realPlace(link)))
    return { code: 'link-place-taken', path: abbreviate(link, host.userHome) };
  return obstacleAt(host, realPlace(link), { rewrites: false });
}

/** The links that would show skills to an agent, and those of Skillcase's that would go. `wishes` is by position. */
export function planLinks(
  agent: Agent,
  environment: AgentEnvironment,
  { found, roots }: Pick<Discovery, 'found' | 'roots'>,
  before: Status[],
  wishes: Map<number, boolean>,
  earlier: Link[],
): LinkPlan {
  const {
    host,
    chain: [open],
    files,
  } = environment;
  const rules = agent.rules(environment);
  const plan: LinkPlan = { link: [], unlink: [], skills: [...found], obstacles: new Map() };
  const planned = new Set(earlier.map((link) => realPlace(link.path)));
  // One root may be a link to another, and then a link in it shows in both.
  const rootsAt = memoise((folder: string) =>
    roots.filter((root) => realOrSame(root.path) === realOrSame(folder)),
  );
  const locationsOf = (link: string): Location[] =>
    rootsAt(path.dirname(link)).map((root) => ({
      path: path.join(root.path, path.basename(link)),
      root,
      depth: 1,
    }));

  for (const [position, on] of wishes) {
    const skill = found[position]!;
    const status = before[position]!;
    // A project's skill is linked inside the project, so that it does not spread to every other.
    const folder =
      skill.root.scope === 'workspace' && open
        ? path.join(open, agent.workspaceRoot)
        : path.join(toolHome(host, agent.id), 'skills');
    if (on && status.linkable) {
      const link = path.join(folder, folderNameFor(skill.name));
      const obstacle = obstacleToLink(environment, skill, link, planned);
      if (obstacle) {
        plan.obstacles.set(position, obstacle);
        continue;
      }
      planned.add(realPlace(link));
      plan.link.push({ path: link, target: skill.real });
      plan.skills[position] = { ...skill, locations: [...skill.locations, ...locationsOf(link)] };
    } else if (!on && status.state === 'on') {
      const link = skill.locations.find(
        (location) => path.dirname(location.path) === folder && isOwnLink(files.ledger(), location.path),
      )?.path;
      if (link === undefined) continue;
      // Where that link is all that shows the skill to this agent, off takes it away again.
      const through = locationsOf(link).map((location) => location.path);
      const locations = skill.locations.filter((location) => !through.includes(location.path));
      if (
        locations.length === 0 ||
        placementOf(agent.id, host, rules, { ...skill, locations }).kind === 'found'
      )
        continue;
      plan.unlink.push({ path: link, target: skill.real });
      plan.skills[position] = { ...skill, locations };
    }
  }
  return plan;
}
