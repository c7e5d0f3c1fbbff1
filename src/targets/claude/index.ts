import path from 'node:path';
import { toolHome } from '../../catalog/root-table';
import { hasDiagnostic, hasLateFrontmatter } from '../../skill/head';
import type { Host } from '../../system/host';
import { abbreviate } from '../../system/paths';
import { asTable, dig, isTable } from '../../system/values';
import { loads, missed, offIn, onByRule, type Agent } from '../agent';
import type { SettingsFile } from '../settings-files';
import { claudeLayout } from './layout';
import { managedSettings, projectSettings, userSettingsFile } from './places';

const agent = 'claude';
const SHOWN = ['on', 'name-only'];
const USER_ONLY = 'user-invocable-only';
const OVERRIDES = [...SHOWN, 'off', USER_ONLY];
const DESCRIPTION_SHOWN = 1536;

const settingsAt = (file: string): SettingsFile => ({
  agent,
  path: file,
  format: 'json',
  fault: ({ skillOverrides = {} }) =>
    isTable(skillOverrides) &&
    Object.values(skillOverrides).every((value) => OVERRIDES.includes(value as string))
      ? undefined
      : `each of skillOverrides must be ${OVERRIDES.join(', ')}`,
});

const userSettings = (host: Host): SettingsFile => settingsAt(userSettingsFile(host));

export const claude: Agent = {
  id: agent,
  applies: 'applies-in-new-conversation',
  switchesByName: true,
  switchKeys: ['skillOverrides'],
  workspaceRoot: '.claude/skills',

  reads({ head }) {
    if (hasDiagnostic(head, 'not-a-file') || hasDiagnostic(head, 'unreadable'))
      return missed({ code: 'agent-cannot-parse', agent });
    if (!hasLateFrontmatter(head)) return { kind: 'read', head };
    // It takes the whole file for a body.
    const { hiddenFromModel: _hidden, forPaths: _paths, whenToUse: _when, ...rest } = head;
    return { kind: 'read', head: { ...rest, undescribed: true } };
  },

  rules(environment) {
    const { host, chain, files } = environment;
    const user = userSettings(host);
    const inProject = projectSettings(chain);
    const layers = [user, ...[...inProject, managedSettings(host)].map(settingsAt)].map((file) => ({
      file: file.path,
      settings: files.read(file),
    }));
    /** The strongest file that has a say on one entry. */
    const deciding = (...keys: string[]): { file: string; value: unknown } | undefined => {
      const layer = layers.findLast(({ settings }) => dig(settings, ...keys) !== undefined);
      return layer && { file: layer.file, value: dig(layer.settings, ...keys) };
    };
    const { locate, pluginOf } = claudeLayout(environment);

    return {
      locate,

      setsAside(skill, key) {
        const { head, root } = skill;
        if (head.hiddenFromModel) return { code: 'agent-author-hides', agent };
        if (pluginOf(skill)?.holds(key))
          return (head.undescribed ?? head.mistyped?.includes('description')) && !head.whenToUse
            ? { code: 'agent-needs-field', agent, field: 'description' }
            : undefined;
        return head.forPaths && root.holds === 'skills'
          ? { code: 'agent-waits-for-paths', agent }
          : undefined;
      },

      switchStatus(skill, key) {
        const plugin = pluginOf(skill);
        const pluginRule =
          plugin?.switchKey === undefined ? undefined : deciding('enabledPlugins', plugin.switchKey);
        if (pluginRule?.value === false)
          return {
            state: 'off',
            reason: { code: 'agent-plugin-off', agent, file: abbreviate(pluginRule.file, host.userHome) },
          };
        if (plugin?.holds(key)) return { state: 'on', reason: { code: 'agent-plugin-only', agent } };
        const rule = deciding('skillOverrides', key);
        if (!rule) return loads(agent);
        return SHOWN.includes(String(rule.value))
          ? onByRule(agent, host, rule.file)
          : offIn(agent, host, rule.file, inProject.includes(rule.file));
      },

      catalogEntry: ({ head }, key) =>
        `- ${key}: ${`${head.description} ${head.whenToUse ?? ''}`.slice(0, DESCRIPTION_SHOWN)}`,
    };
  },

  stageSwitches({ host, files }, on, off) {
    const file = userSettings(host);
    const overrides = asTable(files.read(file).skillOverrides);
    const hidden = on.map(({ key }) => key).filter((key) => !SHOWN.includes(overrides[key] as string));
    // A skill that the user could still call gets that back when it is switched off again.
    const callable = (files.ledger().displaced[`${file.path}#${USER_ONLY}`] ??= {});
    for (const key of hidden) if (overrides[key] === USER_ONLY) callable[key] = null;
    const values = new Map(off.map(({ key }) => [key, Object.hasOwn(callable, key) ? USER_ONLY : 'off']));
    for (const { key } of off) delete callable[key];
    files.editJson(file, 'skillOverrides', (json) => {
      json.put(['skillOverrides'], values);
      json.take(['skillOverrides'], hidden);
    });
  },

  serverSection: 'mcpServers',
  mcpEntry: ({ host }) => ({
    file: {
      agent,
      path: path.join(host.env.CLAUDE_CONFIG_DIR ? toolHome(host, agent) : host.userHome, '.claude.json'),
      format: 'json',
    },
    value: (server) => ({ type: 'stdio', ...server }),
  }),
};
