import { both, type Translated } from '../language';
import type { WhyStep } from '../skills';

export const STEP_NAMES: Record<WhyStep['step'], Translated<string>> = {
  root: both('Root', '根目录'),
  file: both('File', '文件'),
  parse: both('Parse', '解析'),
  needs: both('Needs', '依赖'),
  precedence: both('Copies', '副本'),
  switch: both('Switch', '开关'),
  catalog: both('Catalog', '目录'),
};
