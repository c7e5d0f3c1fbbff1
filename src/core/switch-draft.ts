import type { Found } from '../catalog/found';
import type { Catalog, Skill } from '../catalog/types';
import { planOf, type Step } from '../changes/plan';
import type { Action, ChangeSummary, PlannedSwitch, PlanPreview } from '../contract/changes';
import { sayInEach, type Note } from '../contract/notes';
import { AGENT_IDS, type AgentId, type TargetId } from '../contract/sources';
import { ConfigDraft } from '../settings/draft';
import type { Settings } from '../settings/model';
import type { ConfigEdit } from '../settings/patch';
import { abbreviate } from '../system/paths';
import { identityOf, unique } from '../system/values';
import { stageAgentSwitch } from '../targets/agent-switch';
import { AGENTS } from '../targets/agents';
import { linkStep, unlinkStep, type Link } from '../targets/links';
import { SettingsFiles } from '../targets/settings-files';
import { switchEdits } from '../targets/skillcase/switches';
import { environmentIn, statusesOf } from '../targets/status';
import type { Core } from './core';
import { activeIn, effectsOf, installedTargets, takeoversIn, type World } from './effects';
import type { CheckedPlan } from './perform';

/** A skill, and the catalog that it was chosen from. The window can show several workspaces at once. */
export interface Chosen {
  catalog: Catalog;
  skill: Skill;
}

const wishKey = (target: TargetId, id: string): string => `${target} ${id}`;

/**
 * One change to the switches of any number of targets. Each is staged on top of those before it, since agents
 * share folders, and what it all comes to is worked out once, at the end.
 */
export class SwitchDraft {
  readonly notes: Note[] = [];
  private readonly refusals: Note[] = [];
  private readonly original: SettingsFiles;
  private files: SettingsFiles;
  private configDraft?: { draft: ConfigDraft; before: Settings };
  private readonly links: Link[] = [];
  private readonly unlinks: Link[] = [];
  /** For each catalog that takes part, its skills as they would lie. */
  private readonly skills = new Map<Catalog, Found[]>();
  private readonly targets = new Set<TargetId>();
  private readonly wishes = new Map<
    string,
    { catalog: Catalog; target: TargetId; skill: Found; on: boolean }
  >();

  constructor(private readonly core: Core) {
    this.original = new SettingsFiles(core.host);
    this.files = this.original.copy();
  }

  private get config(): ConfigDraft {
    if (!this.configDraft) {
      const draft = ConfigDraft.read(this.core.host);
      this.configDraft = { draft, before: draft.settings };
    }
    return this.configDraft.draft;
  }

  private worldIn(catalog: Catalog): World {
    const settings = this.configDraft?.draft.settings ?? catalog.settings;
    return { skills: this.skills.get(catalog) ?? catalog.discovery.found, files: this.files, settings };
  }

  /** What a target would have on, after all that is staged so far. */
  activeIn(catalog: Catalog, target: TargetId): Found[] {
    return activeIn(this.core, catalog, target, this.worldIn(catalog));
  }

  /** These skills as they would lie by now. */
  private staged(catalog: Catalog, skills: Found[]): Found[] {
    const { skills: all } = this.worldIn(catalog);
    return skills.map(({ id }) => all[catalog.discovery.refs.positionOf(id) ?? -1]!);
  }

  private take(catalog: Catalog, target: TargetId, on: Found[], off: Found[]): void {
    this.skills.set(catalog, this.worldIn(catalog).skills);
    this.targets.add(target);
    for (const skill of on) this.wishes.set(wishKey(target, skill.id), { catalog, target, skill, on: true });
    for (const skill of off)
      this.wishes.set(wishKey(target, skill.id), { catalog, target, skill, on: false });
  }

  /** From here on, the skill is judged as if its file gave this name. */
  rename(catalog: Catalog, { id }: Found, name: string): void {
    this.skills.set(
      catalog,
      this.worldIn(catalog).skills.map((skill) =>
        skill.id === id ? { ...skill, name, head: { ...skill.head, name } } : skill,
      ),
    );
  }

  /** `edits` is for what the usual ones cannot say. */
  inSkillcase(
    catalog: Catalog,
    on: Found[],
    off: Found[],
    edits?: (settings: Settings) => ConfigEdit[],
  ): void {
    const { settings } = this.config;
    this.take(catalog, 'skillcase', on, off);
    this.config.edit(
      edits?.(settings) ??
        switchEdits(catalog, settings, this.staged(catalog, on), this.staged(catalog, off)),
    );
  }

  /** Unless `withholds` is false, what the agent cannot see is switched off by keeping it from the MCP server. */
  inAgent(catalog: Catalog, agent: AgentId, on: Found[], off: Found[], { withholds = true } = {}): void {
    const { discovery } = catalog;
    const wishFor =
      (wanted: boolean) =>
      ({ id }: Found): [number, boolean] => [discovery.refs.positionOf(id) ?? -1, wanted];
    const staged = stageAgentSwitch(
      environmentIn(this.core, catalog, this.files),
      { ...discovery, found: this.worldIn(catalog).skills },
      {
        agent,
        wishes: new Map([...on.map(wishFor(true)), ...off.map(wishFor(false))]),
        earlierLinks: this.links,
      },
    );
    this.take(catalog, agent, on, off);
    this.files = staged.files;
    this.skills.set(catalog, staged.skills);
    this.links.push(...staged.link);
    this.unlinks.push(...staged.unlink);
    for (const [position, reason] of staged.refused)
      this.refusals.push(this.refuse(agent, discovery.found[position]!, reason));

    const ledger = this.files.ledger();
    for (const { path, target } of staged.link) ledger.links[path] = target;
    for (const { path } of staged.unlink) delete ledger.links[path];
    const withheld = new Set(ledger.withheld[agent]);
    for (const { id } of on) if (this.wishes.has(wishKey(agent, id))) withheld.delete(id);
    const added = withholds ? staged.unseen.filter((id) => !withheld.has(id)) : [];
    ledger.withheld[agent] = [...withheld, ...added];
    if (added.length > 0) this.notes.push({ code: 'agent-withheld', agent });

    const hasProjectSkill = [...on, ...off].some(({ root }) => root.scope === 'workspace');
    if (AGENTS[agent].switchesByName && hasProjectSkill && this.files.isEdited)
      this.notes.push({ code: 'agent-by-name', agent });
  }

  private refuse(agent: AgentId, { id, name }: Found, reason: Note): Note {
    this.wishes.delete(wishKey(agent, id));
    return { code: 'agent-refuses', agent, name, reason: sayInEach(reason) };
  }

  private effects(): PlannedSwitch[] {
    const switches = new Map<string, PlannedSwitch>();
    for (const catalog of this.skills.keys()) {
      // Only a link reaches further than the targets that were asked for.
      const reached = this.links.length + this.unlinks.length > 0 ? installedTargets(this.core, catalog) : [];
      const before = {
        skills: catalog.discovery.found,
        files: this.original,
        settings: this.configDraft?.before ?? catalog.settings,
      };
      for (const flip of effectsOf(
        this.core,
        catalog,
        unique([...this.targets, ...reached]),
        before,
        this.worldIn(catalog),
      )) {
        const key = wishKey(flip.target, flip.id);
        if (!switches.has(key))
          switches.set(key, { ...flip, alongside: this.wishes.get(key)?.on !== flip.on });
      }
    }
    return [...switches.values()];
  }

  /** The agents' own files are read again, since they alone say what happened. */
  private readBack({ switches, refusals }: PlanPreview): Partial<PlanPreview> {
    const failures: Note[] = [];
    const holds = ({ target, id, on }: PlannedSwitch): boolean => {
      const wish = this.wishes.get(wishKey(target, id));
      if (!wish || target === 'skillcase') return true;
      const { state, reason } = statusesOf(this.core, this.core.catalog(wish.catalog.view))
        .in(target)
        .of({ id });
      if ((state === 'on') !== on) failures.push(this.refuse(target, wish.skill, reason));
      return (state === 'on') === on;
    };
    return { switches: switches.filter(holds), refusals: [...refusals, ...failures] };
  }

  steps(): Step[] {
    return [
      this.configDraft?.draft.step(),
      ...this.files.steps(),
      ...this.unlinks.map(unlinkStep),
      ...this.links.map(linkStep),
    ].filter((step) => step !== undefined);
  }

  plan(change: ChangeSummary<Action>): CheckedPlan {
    const { userHome } = this.core.host;
    const switches = this.effects();
    const linkNote = (code: 'link-added' | 'link-removed', [first, ...others]: Link[]): Note[] =>
      first ? [{ code, path: abbreviate(first.path, userHome), more: others.length }] : [];
    const agents = AGENT_IDS.filter((agent) => switches.some(({ target }) => target === agent));
    const notes: Note[] = [
      ...linkNote('link-added', this.links),
      ...linkNote('link-removed', this.unlinks),
      ...takeoversIn(switches),
      ...new Map(this.notes.map((note) => [identityOf(note), note])).values(),
      ...(this.files.ledgerFault ? [this.files.ledgerFault] : []),
      ...agents.map((agent) => ({ code: AGENTS[agent].applies, agent })),
    ];
    const plan = planOf({ ...change, targets: [...this.targets] }, this.steps(), {
      switches,
      notes,
      refusals: this.refusals,
    });
    return { ...plan, readBack: () => this.readBack(plan) };
  }

  /** Whether the target is still to switch this skill, which it is not after a refusal. */
  isWished(target: TargetId, { id }: Found): boolean {
    return this.wishes.has(wishKey(target, id));
  }
}
