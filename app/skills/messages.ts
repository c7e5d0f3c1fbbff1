import { both, count, number } from '../../src/contract/language';

export const messages = {
  about: both(
    "A switch decides what Skillcase's chat, prompts and MCP server offer a model. Each agent has its own.",
    '开关决定 Skillcase 的对话、提示词和 MCP 服务器向模型提供哪些技能。各智能体另有自己的开关。',
  ),
  list: both('Skills', '技能'),
  keys: both(
    'Arrows move, Shift extends, Space switches, P pins, Enter opens the preview.',
    '方向键移动，Shift 多选，空格切换开关，P 固定，回车进入预览。',
  ),
  search: both('Search skills', '搜索技能'),
  state: both('State', '状态'),
  anyState: both('Any state', '所有状态'),
  source: both('Source', '来源'),
  anySource: both('Any source', '所有来源'),
  scope: both('Scope', '范围'),
  anyScope: both('Any scope', '所有范围'),
  attention: both('Needs attention', '需要处理'),
  shown: both(
    (shown: number, total: number) =>
      shown === total ? count(total, 'skill') : `${number(shown)} of ${number(total)}`,
    (shown, total) => (shown === total ? `${number(total)} 个技能` : `${number(shown)} / ${number(total)}`),
  ),
  noMatch: both('No skill matches', '没有匹配的技能'),
  noMatchAbout: both(
    'Try other words, or look under “Needs attention” for files that nearly load.',
    '换个词试试，或在“需要处理”中查看差一点就能加载的文件。',
  ),
  allWell: both('Nothing needs attention', '没有需要处理的内容'),
  clearFilters: both('Clear filters', '清除筛选'),
  nearMisses: both('Files and folders that do not load', '未能加载的文件和文件夹'),
  moreProblems: both(
    (more: number) => `Show ${number(more)} more`,
    (more) => `再显示 ${number(more)} 项`,
  ),
  reveal: both('Reveal in folder', '在文件夹中显示'),
  openInEditor: both('Open in editor', '在编辑器中打开'),
  copyId: both('Copy id', '复制 ID'),
  select: both(
    (name: string) => `Select ${name}`,
    (name) => `选择 ${name}`,
  ),
  issues: both(
    (total: number) => count(total, 'problem'),
    (total) => `${total} 个问题`,
  ),
  useCopy: both('Use this copy', '使用此副本'),
  noDescription: both('No description', '没有描述'),
  share: both(
    (tokens: number, percent: number) =>
      `About ${number(tokens)} tokens on every turn, ${percent}% of what active skills cost`,
    (tokens, percent) => `每轮约 ${number(tokens)} 个 token，占已生效技能开销的 ${percent}%`,
  ),
  selected: both(
    (total: number) => `${number(total)} selected`,
    (total) => `已选 ${number(total)} 个`,
  ),
  turnOn: both('Turn on', '开启'),
  turnOff: both('Turn off', '关闭'),
  pin: both('Pin', '固定'),
  unpin: both('Unpin', '取消固定'),
  more: both('More', '更多'),
  clearSelection: both('Clear selection', '清除选择'),
  switched: both(
    (total: number, on: boolean) => `${count(total, 'skill')} switched ${on ? 'on' : 'off'}.`,
    (total, on) => `已${on ? '开启' : '关闭'} ${number(total)} 个技能。`,
  ),
  meter: both('Estimated context cost', '估算的上下文开销'),
  cost: both(
    (tokens: number, budget: number) => `About ${number(tokens)} of ${number(budget)} tokens a turn`,
    (tokens, budget) => `每轮约 ${number(tokens)} / ${number(budget)} 个 token`,
  ),
  pinnedCost: both(
    (tokens: number) => `+${number(tokens)} pinned`,
    (tokens) => `+${number(tokens)} 固定`,
  ),
  shortened: both(
    (total: number) => `${number(total)} shortened`,
    (total) => `${number(total)} 个已缩短`,
  ),
  omitted: both(
    (total: number) => `${number(total)} left out`,
    (total) => `${number(total)} 个已省略`,
  ),
  found: both(
    (parts: string[]) => `Found ${parts.join(', ')}, off until you switch them on.`,
    (parts) => `找到了${parts.join('、')}，开启之前不会生效。`,
  ),
  foundNone: both(
    'Only the built-in skills were found. Add a project to see its skills, or install or write one.',
    '只找到了内置技能。可以添加项目以查看其中的技能，或者安装、新建一个。',
  ),
  addWorkspace: both('Add workspace…', '添加工作区…'),
  foundFrom: both(
    (total: number, source: string) => `${number(total)} from ${source}`,
    (total, source) => `来自 ${source} 的 ${number(total)} 个技能`,
  ),
  turnOnSource: both(
    (source: string) => `Turn on ${source}`,
    (source) => `开启 ${source}`,
  ),
  dismiss: both('Dismiss', '不再显示'),
  sets: both('Sets', '技能组'),
  updates: both('Check for updates', '检查更新'),
  newSkill: both('New skill', '新建技能'),
  install: both('Install', '安装'),
  remove: both('Remove…', '移除…'),
  resize: both('Resize the list', '调整列表宽度'),
};
