import { both } from '../language';
import { shellWord } from '../shell';

export const errors = {
  unexpected: both(
    (p: { detail: string }) => `Something went wrong: ${p.detail}`,
    (p) => `出错了：${p.detail}`,
  ),
  'file-error': both(
    (p: { detail: string }) => `A file could not be read or written: ${p.detail}`,
    (p) => `无法读写文件：${p.detail}`,
  ),
  cancelled: both('Cancelled. Nothing was changed.', '已取消，未做任何更改。'),
  expired: both('That is no longer on offer. Start again.', '此操作已失效，请重新开始。'),
  'bad-request': both(
    (p: { detail: string }) => `The request was refused: ${p.detail}`,
    (p) => `请求被拒绝：${p.detail}`,
  ),
  'bad-profile': both(
    (p: { name: string }) =>
      `“${p.name}” cannot name a profile. Use letters, digits, dots, hyphens and underscores.`,
    (p) => `“${p.name}”不能用作配置名。请使用字母、数字、点、连字符和下划线。`,
  ),
  locked: both(
    (p: { path: string }) => `Another Skillcase is still changing ${p.path}. Try again in a moment.`,
    (p) => `另一个 Skillcase 仍在修改 ${p.path}，请稍后重试。`,
  ),
  'newer-format': both(
    (p: { path: string }) => `${p.path} was written by a newer Skillcase. Update Skillcase to use it.`,
    (p) => `${p.path} 由更新版本的 Skillcase 写入，请先升级。`,
  ),
  'damaged-file': both(
    (p: { path: string; detail: string }) =>
      `${p.path} is damaged (${p.detail}) and was left as it is. Correct it or move it away.`,
    (p) => `${p.path} 已损坏（${p.detail}），未做改动。请修正或移走它。`,
  ),
  'unknown-skill': both(
    (p: { ref: string; near: string[] }) =>
      `No skill is called “${p.ref}”.${p.near.length > 0 ? ` Did you mean ${p.near.join(', ')}?` : ''}`,
    (p) => `没有名为“${p.ref}”的技能。${p.near.length > 0 ? `是不是 ${p.near.join('、')}？` : ''}`,
  ),
  'needs-id': both(
    (p: { id: string }) =>
      `That skill is in a workspace that you have not added. Run \`skillcase workspace add\`, or give its id: ${shellWord(p.id)}`,
    (p) =>
      `该技能位于尚未添加的工作区。请运行 \`skillcase workspace add\`，或给出它的 ID：${shellWord(p.id)}`,
  ),
  'unknown-set': both(
    (p: { name: string }) => `There is no set called “${p.name}”.`,
    (p) => `没有名为“${p.name}”的技能组。`,
  ),
  'not-a-folder': both(
    (p: { path: string }) => `${p.path} is not a folder.`,
    (p) => `${p.path} 不是文件夹。`,
  ),
  'not-a-workspace': both(
    (p: { path: string }) => `${p.path} is not among your workspaces.`,
    (p) => `${p.path} 不在你的工作区列表中。`,
  ),
  'unknown-setting': both(
    (p: { key: string; known: string[] }) =>
      `There is no setting “${p.key}”. The settings are: ${p.known.join(', ')}.`,
    (p) => `没有“${p.key}”这项设置。可用的设置：${p.known.join('、')}。`,
  ),
  'bad-setting': both(
    (p: { detail: string }) => `That value is not valid: ${p.detail}. Nothing was written.`,
    (p) => `该值无效：${p.detail}。未写入任何内容。`,
  ),
  'resource-outside': both(
    (p: { file: string }) => `${p.file} is outside the folder that may be read.`,
    (p) => `${p.file} 在可读取的文件夹之外。`,
  ),
  'resource-missing': both(
    (p: { file: string }) => `There is no file ${p.file}.`,
    (p) => `没有文件 ${p.file}。`,
  ),
  'changed-on-disk': both(
    (p: { path: string }) => `${p.path} changed on disk meanwhile, so it was not overwritten.`,
    (p) => `${p.path} 在此期间已被改动，因此没有覆盖。`,
  ),
};
