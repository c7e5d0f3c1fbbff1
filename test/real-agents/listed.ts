import type { AgentId } from '../../src/contract/sources';

const stringsIn = (value: any): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values(value ?? {}).flatMap((inner) =>
        typeof inner === 'object' || typeof inner === 'string' ? stringsIn(inner) : [],
      );

const XML = {
  opening: '<available_skills>',
  entry: /<name>(.*?)<\/name>\s*<description>([^]*?)<\/description>/g,
};

const LISTS: Record<AgentId, { opening: string; entry: RegExp }> = {
  claude: { opening: 'following skills are available', entry: /^- (.+?)(?: \([^)]*\))?(?:: (.*))?$/gm },
  codex: { opening: '(file: ', entry: /^- (.+?): (.*\(file: .*)$/gm },
  opencode: XML,
  gemini: XML,
};

/** The skills in an agent's real request: the name of each, and the rest of its entry. */
export function listedIn(agent: AgentId, requests: string) {
  const { opening, entry } = LISTS[agent];
  const text =
    requests
      .split('\n')
      .filter(Boolean)
      .flatMap((body) => stringsIn(JSON.parse(body)))
      .find((each) => each.includes(opening)) ?? '';
  const list = agent === 'claude' ? text.slice(text.indexOf(opening)) : text;
  return [...list.matchAll(entry)].map(([, name, rest = '']) => ({ name: name!, rest }));
}
