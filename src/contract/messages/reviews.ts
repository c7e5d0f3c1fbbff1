import { both, number, type Translated } from '../language';
import type { Progress, Review } from '../library';

export const REVIEW_STATUSES: Record<Review['status'], Translated<string>> = {
  new: both('New', '新技能'),
  taken: both('Name taken', '名称已被占用'),
  update: both('Has an update', '有更新'),
  edited: both('Has an update, and local changes', '有更新，且有本地改动'),
  current: both('Up to date', '已是最新'),
  refused: both('Refused', '已拒绝'),
};

export const PROGRESS = both(
  ({ step, done }: Progress) =>
    step === 'fetching'
      ? `Fetching…${done ? ` ${(done / 1e6).toFixed(1)} MB` : ''}`
      : `Unpacking and scanning… ${number(done)}`,
  ({ step, done }) =>
    step === 'fetching'
      ? `正在获取…${done ? ` ${(done / 1e6).toFixed(1)} MB` : ''}`
      : `正在解包并扫描… ${number(done)}`,
);
