import { skillWithId } from '../catalog/find';
import type { Catalog } from '../catalog/types';
import { previewOf, type Plan } from '../changes/plan';
import type { ChatHome, WrittenSkill } from '../chat/access';
import { MARKS } from '../contract/agents';
import type { PlanPreview } from '../contract/changes';
import type { OfferedPlan, Outcome } from '../contract/ipc/define';
import { Failure } from '../contract/notes';
import { ALL_WORKSPACES, type CatalogDelta, type CatalogSummary } from '../contract/skills';
import type { Core } from '../core/core';
import { perform, preview, type Agreement, type Planner } from '../core/perform';
import type { Chosen } from '../core/switch-draft';
import { planCreate, planEdit } from '../core/write';
import { contextCost } from '../prompt/listing';
import { isAdded, listWorkspaces } from '../settings/workspaces';
import { Handles } from '../system/handles';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isFolder } from '../system/read';
import { memoise } from '../system/values';
import { statusesOf } from '../targets/status';
import { Feed, rootSummaries, rowOf } from './feed';

/** One window's view of the core: its workspace, what it was last sent, and the plans that it may accept. */
export class Session implements ChatHome {
  readonly host: Host;
  private readonly offers = new Handles<{ planner: Planner; shown: PlanPreview }>();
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
  listed(): Chosen[] {
    return this.catalogs.flatMap((catalog, index, all) =>
      catalog.skills
        .map((skill) => ({ catalog, skill }))
        .filter(
          ({ skill }) =>
            index === 0 || !all.slice(0, index).some((earlier) => skillWithId(earlier, skill.id)),
        ),
    );
  }

  find(id: string, catalogs = this.catalogs): Chosen {
    for (const catalog of catalogs) {
      const skill = skillWithId(catalog, id);
      if (skill) return { catalog, skill };
    }
    throw new Failure({ code: 'unknown-skill', ref: id, near: [] });
  }

  findAll(ids: string[]): Chosen[] {
    const { catalogs } = this;
    return ids.map((id) => this.find(id, catalogs));
  }

  /** A plan to show, which changes nothing until its token is accepted. */
  offer(planner: Planner, plan: Plan = preview(this.core, planner)): OfferedPlan {
    const shown = previewOf(plan);
    return {
      ...shown,
      writes: plan.steps.length > 0 || plan.undoes !== undefined,
      token: this.offers.hold({ planner, shown }),
    };
  }

  accept(token: string): Promise<Outcome> {
    // Spent at once, so that a second click finds nothing. After a failure it may be tried again.
    const offer = this.offers.take(token);
    return this.perform(offer.planner, { shown: offer.shown }).catch((error: unknown) => {
      this.offers.hold(offer, token);
      throw error;
    });
  }

  /** Makes a change, or hands back its plan if the user must be asked first. */
  async perform(planner: Planner, agreement?: Agreement): Promise<Outcome> {
    const result = await perform(this.core, planner, agreement);
    if (result.kind === 'ask')
      return { kind: 'ask', plan: this.offer(planner, result.plan), again: result.again };
    const { change, plan } = result;
    const switched = plan.switches.filter(({ alongside }) => !alongside).length;
    return { kind: 'done', change, notes: plan.notes, refusals: plan.refusals, switched };
  }

  async saveSkill({ catalog, name, existing, changes }: WrittenSkill): Promise<void> {
    const planner = (): Plan =>
      existing
        ? planEdit(this.core, { catalog, skill: existing }, changes)
        : planCreate(this.core, catalog, { name, intoWorkspace: false, files: changes });
    await perform(this.core, planner, { inAdvance: true }, 'chat');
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
    const agents = statusesOf(this.core, catalog).installed();
    const statusesIn = memoise((own: Catalog) => agents.map((agent) => statusesOf(this.core, own).in(agent)));
    const marksOf = ({ catalog: own, skill }: Chosen): string =>
      statusesIn(own).reduce((marks, statuses) => marks + MARKS[statuses.of(skill).state], '');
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
