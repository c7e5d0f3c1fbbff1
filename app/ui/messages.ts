import { both } from '../../src/contract/language';

export const messages = {
  close: both('Close', '关闭'),
  cancel: both('Cancel', '取消'),
  undo: both('Undo', '撤销'),
  undone: both('Undone.', '已撤销。'),
  copy: both('Copy', '复制'),
  copied: both('Copied.', '已复制。'),
  notifications: both('Notifications', '通知'),
  loading: both('Loading…', '正在加载…'),
  line: both(
    (line: number) => `Line ${line}`,
    (line) => `第 ${line} 行`,
  ),
  image: both(
    (text: string) => `Image not loaded: ${text}`,
    (text) => `未加载图片：${text}`,
  ),
  changesTo: both(
    (file: string) => `Changes to ${file}`,
    (file) => `${file} 的改动`,
  ),
  unchangedLines: both('$ unchanged lines', '$ 行未改动'),
  task: both('Task', '任务'),
};
