import { both, type Translated } from '../language';

export const chatNotes = {
  'tag-gone': both(
    (p: { name: string }) =>
      `/${p.name} is no longer on disk, so nothing was sent. Remove the tag and send again.`,
    (p) => `/${p.name} 已不在磁盘上，消息未发送。请删除该标签后重试。`,
  ),
  'skill-not-active': both(
    (p: { name: string; reason: Translated<string> }) =>
      `${p.name} is not active, so it was not loaded. ${p.reason.en}`,
    (p) => `${p.name} 未生效，因此没有加载。${p.reason.zh}`,
  ),
  'no-active-skill': both(
    (p: { name: string }) => `No active skill is called “${p.name}”.`,
    (p) => `没有名为“${p.name}”的已生效技能。`,
  ),
  'not-user-invocable': both(
    (p: { name: string }) => `${p.name} sets user-invocable: false, so only a model can load it.`,
    (p) => `${p.name} 设置了 user-invocable: false，只有模型能加载它。`,
  ),
  'command-not-here': both(
    (p: { name: string }) => `/${p.name} is not offered on this surface.`,
    (p) => `/${p.name} 在此界面不可用。`,
  ),
  'read-in-home': both('This workspace holds your whole home folder.', '此工作区包含你的整个主目录。'),
  'read-not-added': both('You have not added this workspace.', '你还没有添加此工作区。'),
  'read-secret': both('A file like this often holds keys or passwords.', '这类文件通常含有密钥或密码。'),
  'read-ignored': both('Git ignores this file, so it may be private.', 'Git 忽略了此文件，它可能是私密的。'),
  'read-skill-off': both(
    (p: { name: string }) => `It belongs to ${p.name}, a skill that the model may not load.`,
    (p) => `它属于 ${p.name}，而模型不能加载该技能。`,
  ),
  'no-model': both(
    'No model is set up yet. Add one on the Models page.',
    '还没有设置模型，请在“模型”页面添加。',
  ),
  'still-replying': both(
    'The last reply is still running. Stop it or wait.',
    '上一条回复仍在进行，请停止或稍候。',
  ),
  'bad-endpoint': both(
    'The address must start with http:// or https://, with no password in it.',
    '地址必须以 http:// 或 https:// 开头，且不能包含密码。',
  ),
  'model-unauthorised': both(
    (p: { status: number; detail: string }) =>
      `The endpoint refused the key (${p.status}). Check it on the Models page. ${p.detail}`,
    (p) => `服务端拒绝了密钥（${p.status}）。请在“模型”页面检查。${p.detail}`,
  ),
  'model-rate-limited': both(
    (p: { detail: string }) =>
      `Too many requests, or the quota is used up (429). Wait, then retry. ${p.detail}`,
    (p) => `请求过多或额度已用完（429）。请稍后重试。${p.detail}`,
  ),
  'model-unreachable': both(
    (p: { address: string }) =>
      `Could not connect to ${p.address}. Check the address, and that the server is running.`,
    (p) => `无法连接到 ${p.address}。请检查地址，并确认服务已启动。`,
  ),
  'model-cut-off': both(
    'The connection ended before the reply did. Retry to ask again.',
    '回复尚未结束，连接就中断了。请重试。',
  ),
  'model-error': both(
    (p: { detail: string }) => `The endpoint answered with an error: ${p.detail}`,
    (p) => `服务端返回了错误：${p.detail}`,
  ),
  'model-limit': both(
    'The reply reached its limit of length or steps. Ask the model to go on.',
    '回复达到了长度或步数上限。可以让模型继续。',
  ),
};
