import path from 'node:path';
import type { Core } from '../catalog/core';
import { toolHome } from '../catalog/root-table';
import type { Catalog, Found } from '../catalog/types';
import type { PlannedChange, SwitchPlan } from '../contract/agents';
import { sayInEach, type Note } from '../contract/notes';
import type { AgentId } from '../contract/sources';
import { folderNameFor } from '../skill/folder-name';
import { abbreviate, realOrSame } from '../system/paths';
import { isPresent } from '../system/read';
import type { Situation, Target } from './agent';
import { isOwnLink, type Link } from './links';
import type { SettingsFiles } from './settings-files';
import { AGENTS, judge, situationIn, surveyOf, type Judgement } from './survey';

export interface AgentRequest {
  agent: AgentId;
  /** Whether each skill, by id, should be on. */
  wishes: Map<string, boolean>;
  /** It takes back an earlier change, so a skill that ends up unseen is merely that. */
  undoes?: boolean;
}

export interface AgentPlan extends SwitchPlan {
  files: SettingsFiles;
  link: Link[];
  unlink: Link[];
  ledgerChanged: boolean;
}

const judgeAll = (agent: AgentId, situation: Situation, skills: Found[]): Judgement[] =>
  judge(AGENTS[agent], AGENTS[agent].outlook(situation), skills);

/** A project's skill is linked inside the project, so that it does not spread to every other. */
function linkFolder({ host, chain: [open] }: Situation, agent: AgentId, skill: Found): string {
  return skill.root.scope === 'workspace' && open
    ? path.join(open, AGENTS[agent].workspaceRoot)
    : path.join(toolHome(host, agent), 'skills');
}

interface Attempt extends Pick<AgentPlan, 'link' | 'unlink'> {
  situation: Situation;
  skills: Found[];
  after: Judgement[];
}

/** Stages the links and edits for some wishes, and gives the skills as they would then lie. */
function attempt(
  core: Core,
  catalog: Catalog,
  agent: AgentId,
  before: Judgement[],
  wishes: Map<number, boolean>,
  refuse: (position: number, why: Note) => void,
): Attempt {
  const situation = situationIn(core, catalog);
  const { found, roots, refs } = catalog.discovery;
  const outlook = AGENTS[agent].outlook(situation);
  const skills = [...found];
  const [link, unlink] = [new Map<string, Link>(), [] as Link[]];

  for (const [position, on] of wishes) {
    const skill = found[position]!;
    if (on && before[position]!.linkable) {
      const [folder, name] = [linkFolder(situation, agent, skill), folderNameFor(skill.name)];
      const place = path.join(folder, name);
      if (isPresent(place) || link.has(place)) {
        refuse(position, { code: 'link-place-taken', path: abbreviate(place, core.host.userHome) });
        continue;
      }
      link.set(place, { path: place, target: skill.real });
      const real = realOrSame(folder);
      const reaching = roots.filter((root) => (root.real ?? root.path) === real || root.path === folder);
      skills[position] = {
        ...skill,
        locations: [
          ...skill.locations,
          ...reaching.map((root) => ({ path: path.join(root.path, name), root, depth: 1 })),
        ],
      };
    } else if (!on && before[position]!.state === 'on') {
      // Where a link of Skillcase's is all that shows it to this agent, off takes that link away again.
      const seen = skill.locations.filter((location) => 'rank' in outlook.sight(skill, location));
      const isOwn = ({ path: place }: { path: string }): boolean =>
        path.dirname(place) === linkFolder(situation, agent, skill) &&
        isOwnLink(situation.files.ledger(), place);
      if (!seen.every(isOwn) || seen.length === skill.locations.length) continue;
      unlink.push(...seen.map((location) => ({ path: location.path, target: skill.real })));
      skills[position] = {
        ...skill,
        locations: skill.locations.filter((location) => !seen.includes(location)),
      };
    }
  }

  const linked = judge(AGENTS[agent], outlook, skills);
  const targets = (from: 'on' | 'off'): Target[] =>
    [...wishes].flatMap(([position, on]) =>
      linked[position]!.state === from && on === (from === 'off')
        ? [
            {
              skill: skills[position]!,
              key: linked[position]!.key ?? '',
              isOnlyCopy: refs.names().get(found[position]!.name)?.length === 1,
            },
          ]
        : [],
    );
  const [on, off] = [targets('off'), targets('on')];
  if (on.length + off.length > 0) AGENTS[agent].turn(situation, on, off);
  return { situation, skills, link: [...link.values()], unlink, after: judgeAll(agent, situation, skills) };
}

/**
 * Works out a change to one agent without making it. The agent's rules are run on the staged result, so
 * what would not work is refused instead of written, and what else it would change is known beforehand.
 */
export function planAgentSwitch(
  core: Core,
  catalog: Catalog,
  { agent, wishes: byId, undoes }: AgentRequest,
): AgentPlan {
  const { found, refs } = catalog.discovery;
  const before = judgeAll(agent, situationIn(core, catalog), found);
  const wishes = new Map(
    [...byId].flatMap(([id, on]) =>
      [refs.positionOf(id)].flatMap((position) => (position === undefined ? [] : [[position, on] as const])),
    ),
  );
  const refusals: Note[] = [];
  const refuse = (position: number, why: Note): void => {
    refusals.push({ code: 'agent-refuses', agent, name: found[position]!.name, reason: sayInEach(why) });
    wishes.delete(position);
  };

  for (;;) {
    const { situation, skills, link, unlink, after } = attempt(core, catalog, agent, before, wishes, refuse);
    const unmet = [...wishes].filter(([position, on]) => (after[position]!.state === 'on') !== on);
    for (const [position] of unmet) refuse(position, after[position]!.reason);
    if (unmet.length > 0) continue;

    const differences = (target: AgentId, from: Judgement[], to: Judgement[]): PlannedChange[] =>
      found.flatMap(({ id, name }, position) => {
        const on = to[position]!.state === 'on';
        return on === (from[position]!.state === 'on')
          ? []
          : [{ id, name, target, on, alongside: target !== agent || !wishes.has(position) }];
      });
    const others =
      link.length + unlink.length > 0
        ? surveyOf(core, catalog)
            .installed()
            .filter((other) => other !== agent)
        : [];
    const changes = [
      ...differences(agent, before, after),
      ...others.flatMap((other) =>
        differences(other, judgeAll(other, situation, found), judgeAll(other, situation, skills)),
      ),
    ];
    const linkNote = (code: 'link-added' | 'link-removed', [first, ...more]: Link[]): Note[] =>
      first ? [{ code, path: abbreviate(first.path, core.host.userHome), more: more.length }] : [];
    const notes = [...linkNote('link-added', link), ...linkNote('link-removed', unlink)];
    const touchesProjectSkill = [...wishes.keys()].some(
      (position) => found[position]!.root.scope === 'workspace',
    );
    if (AGENTS[agent].switchesByName && touchesProjectSkill && situation.files.staged.length > 0)
      notes.push({ code: 'agent-by-name', agent });
    const ledger = situation.files.ledger();
    const withheld = new Set(ledger.withheld[agent]);
    const sizeBefore = withheld.size;
    for (const [position, on] of wishes)
      if (!on && !undoes && after[position]!.state === 'unseen') withheld.add(found[position]!.id);
    const withholds = withheld.size > sizeBefore;
    for (const [position, on] of wishes) if (on) withheld.delete(found[position]!.id);
    ledger.withheld[agent] = [...withheld];
    if (withholds) notes.push({ code: 'agent-withheld', agent });
    if (changes.length > 0) notes.push({ code: AGENTS[agent].applies, agent });
    return {
      changes,
      notes,
      refusals,
      files: situation.files,
      link,
      unlink,
      ledgerChanged: withholds || changes.length > 0,
    };
  }
}
