import { both } from './language';

/** Every kind of change, as the Activity page and `skillcase log` name it. */
export const ACTIONS = {
  enable: both('Switched on', '已开启'),
  disable: both('Switched off', '已关闭'),
  pin: both('Pinned', '已固定'),
  unpin: both('Unpinned', '已取消固定'),
  prefer: both('Preferred a copy', '已选用副本'),
  undo: both('Undid a change', '已撤销更改'),
  config: both('Changed a setting', '已更改设置'),
  'workspace-add': both('Added a workspace', '已添加工作区'),
  'workspace-remove': both('Removed a workspace', '已移除工作区'),
  'set-save': both('Saved a set', '已保存技能组'),
  'set-use': both('Applied a set', '已应用技能组'),
  'set-remove': both('Removed a set', '已删除技能组'),
  'agent-settings': both("Changed an agent's settings", '已更改智能体的设置'),
  link: both('Added a link', '已添加链接'),
  unlink: both('Removed a link', '已移除链接'),
  'mcp-register': both('Registered the MCP server', '已注册 MCP 服务器'),
  install: both('Installed', '已安装'),
  update: both('Updated', '已更新'),
  create: both('Created', '已创建'),
  edit: both('Edited', '已编辑'),
  fix: both('Fixed', '已修正'),
  remove: both('Removed', '已移除'),
  restore: both('Restored', '已恢复'),
  builtins: both('Reset built-in skills', '已还原内置技能'),
  'chat-delete': both('Deleted a conversation', '已删除对话'),
};

export type Action = keyof typeof ACTIONS;

export interface Change {
  action: Action;
  subjects: string[];
  detail?: string;
  /** What this change put in the trash. */
  trash?: string[];
}

export interface AuditEntry extends Change {
  version: 1;
  time: string;
  via: string;
}

export interface TrashItem {
  id: string;
  time: string;
  /** Where it came from, and where a restore puts it. */
  path: string;
  action: Action;
}
