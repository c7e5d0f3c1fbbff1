import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import type { AgentId } from '../../src/contract/sources';
import { Repository } from '../support/archives';
import type { Sandbox } from '../support/sandbox';

/** Every generated name has this in it, which tells it from what an agent bundles. */
export const OURS = /zq/i;

const NAMES = ['zq-tea', 'zq-cake', 'zq-jam', 'zq-pie', 'zq-soup', 'zq-stew', 'zq-toast', 'zq_bun'];

const ODD_FIELDS = [
  ...['true', 'yes', 'no', '', 'On', '0', 'maybe'].map((value) => `disable-model-invocation: ${value}`),
  ...['src/**', '[a.ts, b.ts]', '"**"', '[]'].map((value) => `paths: ${value}`),
  'user-invocable: no',
  'metadata: text',
  'metadata: [a]',
  'metadata:\n  version: 1.10',
  'when_to_use: Often',
  'argument-hint: [file]',
];

/** A home made from a seed: roots, links, copies, plugins, commands, worktrees, moved folders, rules and odd files. */
export class GeneratedHome {
  private readonly numbers: number[];
  private marks = 0;
  readonly cwd: string;
  private readonly projectFolders: string[];
  private readonly homes: Record<string, string> = {
    claude: '.claude',
    codex: '.codex',
    opencode: '.config/opencode',
    gemini: '.gemini',
  };

  constructor(
    private readonly box: Sandbox,
    private readonly agent: AgentId,
    seed: number,
  ) {
    this.numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 3000 });
    if (this.chance(0.25)) this.moveHome();
    const layout = this.pick(['repository', 'subfolder', 'plain', 'worktree', 'worktree subfolder']);
    this.projectFolders = this.makeProject(layout);
    this.cwd = box.mkdir(this.projectFolders[0]!);
  }

  pick = <T>(items: T[]): T => items[this.numbers.pop()! % items.length]!;
  chance = (share: number) => this.numbers.pop()! < share * 10_000;

  private moveHome() {
    const { box, agent, homes } = this;
    const [variable, below] = {
      claude: ['CLAUDE_CONFIG_DIR', ''],
      codex: ['CODEX_HOME', ''],
      opencode: ['XDG_CONFIG_HOME', 'opencode'],
      gemini: ['GEMINI_CLI_HOME', '.gemini'],
    }[agent];
    const moved = path.posix.join('moved', below!);
    fs.cpSync(box.mkdir(homes[agent]!), box.path(moved), { recursive: true });
    box.env[variable!] = box.path('moved');
    homes[agent] = moved;
  }

  /** The open folder first, then the others that may hold skills. */
  private makeProject(layout: string) {
    if (layout === 'plain') return ['code/shop/app', 'code/shop', 'code'];
    const repository = new Repository(this.box, 'code/shop');
    if (layout === 'repository') return ['code/shop', 'code'];
    if (layout === 'subfolder') return ['code/shop/app', 'code/shop', 'code'];
    repository.git('commit', '-q', '--allow-empty', '-m', 'Start');
    repository.git('worktree', 'add', '-q', this.box.path('code/topic'));
    return [...(layout === 'worktree' ? [] : ['code/topic/app']), 'code/topic', 'code/shop'];
  }

  private text(name: string) {
    const mark = `mark${++this.marks}x`;
    const fields = [
      this.chance(0.85)
        ? `name: ${name}`
        : this.pick(['', `name: ${this.pick(NAMES)}`, `name: Zq ${name}`, `name: [${name}]`]),
      this.chance(0.9)
        ? `description: ${mark}`
        : this.pick([
            '',
            `description: [${mark}]`,
            `description: ${mark}: more`,
            `description: >\n  ${mark}\n  more`,
          ]),
      this.chance(0.3) ? this.pick(ODD_FIELDS) : '',
    ];
    const start = this.chance(0.92) ? '' : this.pick(['\uFEFF', '\n', '<!-- licence -->\n', '# licence\n']);
    const text = `${start}---\n${fields.filter(Boolean).join('\n') || 'license: MIT'}\n---\n\n${mark}\n`;
    return this.chance(0.1) ? text.replaceAll('\n', '\r\n') : text;
  }

  private skill(root: string, name = this.pick(NAMES)) {
    const folder = `${root}/${this.chance(0.9) ? '' : 'zq-group/'}${name}`;
    if (!this.box.has(folder)) this.box.write(`${folder}/SKILL.md`, this.text(name));
    return folder;
  }

  private command(root: string) {
    const name = this.pick(NAMES);
    this.box.write(`${root}/${this.pick(['', '', 'zq-group/', 'a/b/'])}${name}.md`, this.text(name));
  }

  private get roots() {
    const inProject = this.projectFolders.flatMap((folder) =>
      ['.claude', '.agents', `.${this.agent}`].map((tool) => `${folder}/${tool}/skills`),
    );
    const own = `${this.homes[this.agent]}/skills`;
    return [own, own, '.claude/skills', '.agents/skills', '.skillcase/skills/custom', ...inProject];
  }

  private plugin(folder: string, name: string, { hasManifest }: { hasManifest: boolean }) {
    const manifest: any = { name, version: '1.0.0' };
    if (this.chance(0.25)) this.box.write(`${folder}/SKILL.md`, this.text(this.pick(NAMES)));
    else for (let count = 0; count < 2; count++) this.skill(`${folder}/skills`);
    if (this.chance(0.5)) this.command(`${folder}/commands`);
    if (hasManifest) this.box.write(`${folder}/.claude-plugin/plugin.json`, JSON.stringify(manifest));
  }

  private async installPlugin() {
    const { box, agent } = this;
    const hasManifest = agent === 'codex' || this.chance(0.7);
    this.plugin('market/zq-kit', agent === 'claude' ? this.pick(['zq-kit', 'zq-other']) : 'zq-kit', {
      hasManifest,
    });
    const listing: any = { name: 'zq-kit', source: './zq-kit' };
    if (!hasManifest && this.chance(0.5))
      Object.assign(listing, {
        strict: false,
        skills: [`./${path.posix.relative('market/zq-kit', this.skill('market/zq-kit/extra'))}`],
      });
    box.write(
      'market/.claude-plugin/marketplace.json',
      JSON.stringify({ name: 'market', owner: { name: 'test' }, plugins: [listing] }),
    );
    for (const words of [
      ['marketplace', 'add', box.path('market')],
      [agent === 'claude' ? 'install' : 'add', 'zq-kit@market'],
    ]) {
      const { code, err } = await box.exec(agent, ['plugin', ...words]);
      if (code !== 0) throw new Error(err);
    }
  }

  private projectRule() {
    const folder = this.pick(this.projectFolders);
    const name = this.pick(NAMES);
    const rules: Record<AgentId, [string, object]> = {
      claude: [
        `.claude/${this.pick(['settings', 'settings.local'])}.json`,
        {
          skillOverrides: { [name]: this.pick(['on', 'off', 'off', 'user-invocable-only']) },
          enabledPlugins: this.chance(0.2) ? { 'zq-inner@skills-dir': false } : {},
        },
      ],
      codex: ['unread.json', {}],
      opencode: [
        'opencode.json',
        { permission: { skill: { [this.pick([name, 'zq-s*'])]: this.pick(['allow', 'deny']) } } },
      ],
      gemini: ['.gemini/settings.json', { skills: { disabled: [name] } }],
    };
    const [file, settings] = rules[this.agent];
    this.box.write(`${folder}/${file}`, JSON.stringify(settings));
  }

  async fill() {
    const { box, agent, roots, homes } = this;
    const folders = Array.from({ length: 14 }, () => this.skill(this.pick(roots)));
    for (let count = 0; count < 3; count++) {
      const link = `${this.pick(roots)}/${this.pick(NAMES)}`;
      if (box.has(link)) continue;
      const target = this.chance(0.5) ? this.pick(folders) : this.skill('store');
      // Of one folder's two names in one root, Claude Code takes either, so no verdict could be checked.
      if (agent !== 'claude' || path.dirname(box.path(link)) !== path.dirname(path.resolve(box.dir, target)))
        box.link(link, target);
    }
    for (let count = 0; count < 3; count++)
      this.command(
        `${this.pick([homes.claude!, ...this.projectFolders.map((folder) => `${folder}/.claude`)])}/commands`,
      );
    if (this.chance(0.3)) this.plugin(`${homes[agent]}/skills/zq-folder`, 'zq-inner', { hasManifest: true });
    if ((agent === 'claude' || agent === 'codex') && this.chance(0.4)) await this.installPlugin();
    for (let count = 0; count < 3; count++) if (this.chance(0.5)) this.projectRule();
    if (this.chance(0.7)) box.configure('workspaces: [~/code]\n');
    return this;
  }
}
