import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { Sandbox } from '../test/support/sandbox';

const WORDS = (
  'analyse build review deploy test debug migrate document release database schema query report chart invoice contract ' +
  'customer pipeline container cluster security design accessibility performance browser mobile payment search index ' +
  'cache stream image audio translate summarise plan estimate refactor monitor alert backup the a of for with when to and'
).split(' ');
const HAN = Array.from('分析构建审查部署测试调试迁移文档发布数据查询报告图表合同客户安全设计性能搜索');

export interface Recipe {
  seed: number;
  /** A folder whose SKILL.md files are used, over and over, in place of generated ones. */
  from?: string;
}

/** Shaped like public collections: descriptions of 100 to 700 characters, bodies of 2 to 30 kB, some messy. */
function generator(seed: number): (name: string) => string {
  const numbers = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(9999))), { seed, numRuns: 1 })[0]!;
  const below = (limit: number): number => numbers.next().value % limit;
  const words = (total: number): string =>
    Array.from({ length: total }, () => WORDS[below(WORDS.length)]).join(' ');
  const sections = Array.from(
    { length: 200 },
    () =>
      `## ${words(3)}\n\n${words(90)}.\n\n- ${words(12)}\n- ${words(12)}\n\n\`\`\`sh\n${words(6)}\n\`\`\`\n\n`,
  );
  return (name) => {
    const kind = below(100);
    const prose =
      kind < 10
        ? Array.from({ length: 40 + below(80) }, () => HAN[below(HAN.length)]).join('')
        : words(15 + below(80));
    const description = kind > 96 ? `${words(3)}: ${prose}` : kind > 80 ? `>-\n  ${prose}` : prose;
    const extra =
      below(10) < 4
        ? `license: MIT\ntags: [${words(3).replaceAll(' ', ', ')}]\nmetadata:\n  version: 1.${below(20)}\n`
        : '';
    return `---\nname: ${name}\ndescription: ${description}\n${extra}---\n\n# ${name}\n\n${Array.from({ length: 2 + below(28) }, () => sections[below(200)]).join('')}`;
  };
}

function recycler(from: string): (name: string) => string {
  const files = fs
    .readdirSync(from, { recursive: true, encoding: 'utf8' })
    .filter((file) => path.basename(file) === 'SKILL.md')
    .sort();
  let next = 0;
  // The stride spreads a small sample over the whole folder.
  return (name) =>
    fs
      .readFileSync(path.join(from, files[(next++ * 7919) % files.length]!), 'utf8')
      .replace(/^name:.*/m, `name: ${name}`);
}

export const skillName = (index: number): string =>
  `${WORDS[index % 40]}-${WORDS[(index * 7 + 3) % 41]}-${index}`;

export function writeSkills(box: Sandbox, root: string, size: number, { seed, from }: Recipe): void {
  const textOf = from ? recycler(from) : generator(seed);
  for (let index = 0; index < size; index++) {
    box.write(`${root}/${skillName(index)}/SKILL.md`, textOf(skillName(index)));
    if (index % 2 === 0) box.write(`${root}/${skillName(index)}/references/notes.md`, '# Notes\n');
  }
}

export function makeHome(size: number, recipe: Recipe): Sandbox {
  const box = new Sandbox();
  writeSkills(box, '.claude/skills', size, recipe);
  box.mkdir('work');
  box.configure(
    `version: 1\nskills:\n  enabled:\n${[1, 2, 3, 4, 5].map((index) => `    - ~/.claude/skills/${skillName(index)}\n`).join('')}`,
  );
  return box;
}
