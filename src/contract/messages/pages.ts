import type { PageName } from '../ipc/desktop';
import { both, type Translated } from '../language';

/** Shared by the sidebar and the native menu. */
export const PAGE_TITLES: Record<PageName, Translated<string>> = {
  chat: both('Chat', '对话'),
  general: both('General', '通用'),
  workspaces: both('Workspaces', '工作区'),
  models: both('Models', '模型'),
  skills: both('Skills', '技能'),
  sources: both('Sources', '来源'),
  agents: both('Agents', '智能体'),
  activity: both('Activity', '活动'),
};
