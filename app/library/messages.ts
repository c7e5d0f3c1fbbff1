import { both, count, number } from '../../src/contract/language';

export const levelNames = {
  dangerous: both('Dangerous', '危险'),
  caution: both('Caution', '留意'),
};

export const viaNames = {
  app: both('App', '应用'),
  cli: both('Command line', '命令行'),
  chat: both('Chat', '对话'),
  mcp: both('MCP', 'MCP'),
};

export const messages = {
  installTitle: both('Install a skill', '安装技能'),
  source: both('Source', '来源'),
  sourceHint: both(
    'owner/repo, a GitHub or git address, the address of a SKILL.md, or a folder or zip. You can also drop one on the window.',
    'owner/repo、GitHub 或 git 地址、SKILL.md 的地址，或者文件夹、zip。也可以直接拖到窗口中。',
  ),
  folder: both('Choose a folder…', '选择文件夹…'),
  archive: both('Choose a zip…', '选择 zip…'),
  intoWorkspace: both(
    (name: string) => `Only for the workspace ${name}`,
    (name) => `仅用于工作区 ${name}`,
  ),
  next: both('Continue', '继续'),
  choose: both(
    (total: number) => `This source has ${count(total, 'skill')}. Choose which to review.`,
    (total) => `此来源有 ${number(total)} 个技能，请选择要查看的。`,
  ),
  filter: both('Filter', '筛选'),
  all: both('All', '全选'),
  none: both('None', '全不选'),
  name: both('Name', '名称'),
  nameHint: both('Lower-case letters, digits and hyphens.', '小写字母、数字和连字符。'),
  install: both(
    (total: number) => `Install ${count(total, 'skill')}`,
    (total) => `安装 ${number(total)} 个技能`,
  ),
  installed: both(
    (total: number) => `Installed ${count(total, 'skill')}.`,
    (total) => `已安装 ${number(total)} 个技能。`,
  ),
  updateTitle: both('Updates', '更新'),
  update: both(
    (total: number) => `Update ${count(total, 'skill')}`,
    (total) => `更新 ${number(total)} 个技能`,
  ),
  updated: both(
    (total: number) => `Updated ${count(total, 'skill')}. The old folders are in the trash.`,
    (total) => `已更新 ${number(total)} 个技能，旧文件夹在回收站中。`,
  ),
  nothingInstalled: both('Skillcase has installed no skill here yet.', 'Skillcase 还没有在此安装任何技能。'),
  nothingWritten: both('Nothing has been written yet.', '目前还没有写入任何内容。'),
  files: both(
    (total: number, kilobytes: number) => `${count(total, 'file')}, ${number(kilobytes)} kB`,
    (total, kilobytes) => `${number(total)} 个文件，${number(kilobytes)} kB`,
  ),
  executable: both('executable', '可执行'),
  readFiles: both('Read the files', '查看文件内容'),
  showChanges: both('Changes', '改动'),
  localChanges: both(
    (files: string[]) => `Changed here since it was installed: ${files.join(', ')}`,
    (files) => `安装之后在本地改动过：${files.join('、')}`,
  ),
  replace: both('Replace what is there; all of it goes to the trash', '替换现有内容，原内容整体移入回收站'),
  otherName: both('Or install it under another name', '或换个名称安装'),
  rename: both('Rename', '改名'),
  acceptCaution: both('I have read the cautions, and accept them', '我已阅读这些提示并接受'),
  blocked: both('Blocked. It cannot be installed.', '已阻止，无法安装。'),
  showMore: both('Show more', '显示更多'),
  nothingFound: both(
    'The scan found nothing that it knows. That does not make a skill safe: read it.',
    '扫描没有发现已知的问题。这并不代表技能是安全的，请自行阅读。',
  ),
  scanLimits: both(
    'A scan finds only what it knows, and cannot tell you that a skill is safe.',
    '扫描只能发现已知的问题，无法证明技能是安全的。',
  ),

  newTitle: both('New skill', '新建技能'),
  create: both('Create', '创建'),
  copyToMine: both('Copy to my skills', '复制到我的技能'),
  copied: both('Copied. Your copy can be edited.', '已复制，你的副本可以编辑。'),
  checkUpdate: both('Check for an update…', '检查更新…'),
  removeMenu: both('Remove…', '移除…'),
  removeTitle: both('Move to the trash?', '要移入回收站吗？'),
  remove: both('Move to the trash', '移入回收站'),
  removed: both('Moved to the trash.', '已移入回收站。'),
  onlyLink: both(
    'Only the link goes; the folder that it leads to stays.',
    '只移除链接，它指向的文件夹会保留。',
  ),
  contains: both(
    (names: string[]) => `These are in its folder and go with it: ${names.join(', ')}`,
    (names) => `以下技能位于其文件夹中，会一并移除：${names.join('、')}`,
  ),

  edit: both('Edit', '编辑'),
  save: both('Save', '保存'),
  saved: both('Saved. The earlier text is in the trash.', '已保存，原内容在回收站中。'),
  discard: both('Discard', '放弃'),
  done: both('Done', '完成'),
  unsaved: both('Not saved yet. Your text is kept if you leave.', '尚未保存。离开后你的文本仍会保留。'),
  changedOnDisk: both(
    'The file changed on disk while you were editing.',
    '在你编辑期间，文件在磁盘上被改动了。',
  ),
  compare: both('Compare', '比较'),
  comparison: both('The file on disk, and your text', '磁盘上的文件与你的文本'),
  keepMine: both('Save mine over it', '用我的文本覆盖'),
  orphaned: both(
    (file: string) => `You have unsaved text for ${file}, which is not listed now.`,
    (file) => `你有 ${file} 的未保存文本，但它现在不在列表中。`,
  ),
  copyText: both('Copy the text', '复制文本'),

  activityAbout: both(
    'Every change that Skillcase made. Whatever it replaced or removed can be restored.',
    'Skillcase 做过的每一项更改。被替换或移除的内容都可以恢复。',
  ),
  show: both('Show', '显示'),
  allChanges: both('All changes', '全部更改'),
  trash: both(
    (total: number) => `Trash (${number(total)})`,
    (total) => `回收站（${number(total)}）`,
  ),
  noActivity: both('Nothing has changed yet', '还没有任何更改'),
  noActivityAbout: both(
    'Switches, installs and edits appear here, from the app and the command line.',
    '来自应用和命令行的开关、安装和编辑都会显示在这里。',
  ),
  emptyTrash: both('The trash is empty', '回收站是空的'),
  andMore: both(
    (more: number) => `and ${number(more)} more`,
    (more) => `及另外 ${number(more)} 项`,
  ),
  restore: both('Restore', '恢复'),
  restoreItem: both(
    (path: string) => `Restore ${path}`,
    (path) => `恢复 ${path}`,
  ),
  restored: both(
    (path: string) => `Restored ${path}. Anything that was in its place is in the trash.`,
    (path) => `已恢复 ${path}。原位置上的内容（如有）已移入回收站。`,
  ),
};
