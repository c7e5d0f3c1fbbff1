import { surveyOf } from '../targets/status';
import type { Core } from '../core/core';
import { skillWithId } from '../catalog/find';
import type { Undo } from '../targets/skillcase/switches';
import type { Catalog, Skill } from '../catalog/types';
import { MARKS } from '../contract/agents';
import type { Done } from '../contract/ipc/define';
import { Failure, type Note } from '../contract/notes';
import { ALL_WORKSPACES, type CatalogDelta, type CatalogSummary } from '../contract/skills';
import { contextCost } from '../prompt/listing';
import { isAdded, listWorkspaces } from '../settings/workspaces';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isFolder } from '../system/read';
import { append, memoise } from '../system/values';
import { Feed, rootSummaries, rowOf } from './feed';
import { Handles } from '../system/handles';

export interface Listed {
  catalog: Catalog;
  skill: Skill;
  /** Its index in that catalog. */
  position: number;
}

/** One window's view of the core: its workspace, what it was last sent, and what it may undo or accept. */
export class Session {
  readonly host: Host;
  readonly undos = new Handles<Undo>();
  readonly offers = new Handles<() => Done | Promise<Done>>();
  private feed = new Feed();
  private version = 0;

  /** `launchedIn` may be open without having been added. */
  constructor(
    readonly core: Core,
    private choice: string | null,
    private readonly launchedIn?: string,
  ) {
    this.host = core.host;
  }

  open(choice: string | null = this.choice): void {
    this.choice = choice;
    this.feed = new Feed();
  }

  /** A workspace that was removed or deleted gives way to the home folder. */
  get workspace(): string | null {
    const { choice } = this;
    if (choice === null || choice === ALL_WORKSPACES) return choice;
    return (choice === this.launchedIn || isAdded(this.host, this.core.settings, choice)) && isFolder(choice)
      ? choice
      : null;
  }

  catalogIn(workspace: string | null): Catalog {
    return this.core.catalog({ workspace: workspace === ALL_WORKSPACES ? null : workspace, surface: 'app' });
  }

  /** What a model would get from. With all workspaces shown, that is the home folder's. */
  get catalog(): Catalog {
    return this.catalogIn(this.workspace);
  }

  private get catalogs(): Catalog[] {
    const added = this.workspace === ALL_WORKSPACES ? listWorkspaces(this.host, this.core.settings) : [];
    return [this.catalog, ...added.filter(({ exists }) => exists).map(({ path }) => this.catalogIn(path))];
  }

  /** Each skill once, from the first catalog that has it. */
  listed(): Listed[] {
    return this.catalogs.flatMap((catalog, index, all) =>
      catalog.skills
        .map((skill, position) => ({ catalog, skill, position }))
        .filter(
          ({ skill }) =>
            index === 0 || !all.slice(0, index).some((earlier) => skillWithId(earlier, skill.id)),
        ),
    );
  }

  find(id: string, catalogs = this.catalogs): Listed {
    for (const catalog of catalogs) {
      const position = catalog.discovery.refs.positionOf(id);
      if (position !== undefined) return { catalog, skill: catalog.skills[position]!, position };
    }
    throw new Failure({ code: 'unknown-skill', ref: id, near: [] });
  }

  group(ids: string[]): Map<Catalog, Skill[]> {
    const { catalogs } = this;
    const groups = new Map<Catalog, Skill[]>();
    for (const { catalog, skill } of ids.map((id) => this.find(id, catalogs))) append(groups, catalog, skill);
    return groups;
  }

  /** Makes one change to skills that may lie in several workspaces, with one undo. */
  async change(ids: string[], apply: (catalog: Catalog, skills: Skill[]) => Promise<Undo>): Promise<Done> {
    const undos: Undo[] = [];
    for (const [catalog, skills] of this.group(ids)) undos.push(await apply(catalog, skills));
    return this.done(undos);
  }

  done(undos: Undo[], notes: Note[] = []): Done {
    const undoAll = async (): Promise<void> => {
      for (const undo of undos.toReversed()) await undo();
    };
    return { notes, undo: undos.length > 0 ? this.undos.hold(undoAll) : undefined };
  }

  get problems(): Catalog['problems'] {
    const all = this.catalogs.flatMap(({ problems }) => problems);
    return [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()];
  }

  delta(): CatalogDelta {
    const { host, catalog, workspace } = this;
    const { settings } = catalog;
    const roots = this.catalogs
      .toReversed()
      .flatMap((each) =>
        rootSummaries(host, each).filter(({ scope }) => each === catalog || scope === 'workspace'),
      );
    const agents = surveyOf(this.core, catalog).installed();
    const verdictsIn = memoise((own: Catalog) =>
      agents.map((agent) => surveyOf(this.core, own).of(agent).verdicts),
    );
    const marksOf = ({ catalog: own, position }: Listed): string =>
      verdictsIn(own).reduce((marks, verdicts) => marks + MARKS[verdicts[position]!.state], '');
    const summary: CatalogSummary = {
      version: ++this.version,
      workspace,
      workspaceAdded: catalog.view.workspace === null || isAdded(host, settings, catalog.view.workspace),
      workspaces: listWorkspaces(host, settings),
      roots,
      problems: this.problems.map((problem) => ({
        ...problem,
        path: abbreviate(problem.path, host.userHome),
      })),
      autoEnable: settings.skills.auto_enable,
      externalRoots: settings.skills.external_roots,
      sets: Object.fromEntries(
        Object.entries(settings.skills.sets).map(([name, entries]) => [name, entries.length]),
      ),
      runCommands: settings.chat.run_commands,
      cost: contextCost(catalog),
      agents,
      home: abbreviate(host.home, host.userHome),
    };
    return this.feed.delta(
      summary,
      this.listed().map((listed) => rowOf(listed.catalog, listed.skill, marksOf(listed))),
    );
  }
}
