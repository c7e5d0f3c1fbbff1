import path from 'node:path';
import type { Source } from '../contract/sources';
import type { Host } from '../system/host';
import { expandHome } from '../system/paths';

/** Where skills are looked for, earliest first. Adding a tool is adding a row. */
export const WORKSPACE_ROOTS: [Source, string][] = [
  ['skillcase', '.skillcase/skills'],
  ['yachiyo', '.yachiyo/skills'],
  ['foya', '.foya/skills'],
  ['wuu', '.wuu/skills'],
  ['opencode', '.opencode/skills'],
  ['opencode', '.opencode/skill'],
  ['codex', '.codex/skills'],
  ['agents', '.agents/skills'],
  ['claude', '.claude/skills'],
  ['gemini', '.gemini/skills'],
  ['cursor', '.cursor/skills'],
  ['copilot', '.github/skills'],
];

interface ToolHome {
  /** Below the user's home. */
  folder: string;
  /** A variable that moves it, and the path from that variable's folder. */
  movedBy?: [variable: string, below?: string];
  /** Roots in it besides `skills`; `~` starts from the user's home. */
  alsoRoots?: string[];
}

export const TOOL_HOMES = {
  yachiyo: { folder: '.yachiyo', movedBy: ['YACHIYO_HOME'] },
  foya: { folder: '.foya' },
  wuu: { folder: '.wuu', movedBy: ['WUU_HOME'] },
  anyy: { folder: '.anyy', movedBy: ['ANYY_HOME'] },
  opencode: {
    folder: '.config/opencode',
    movedBy: ['XDG_CONFIG_HOME', 'opencode'],
    alsoRoots: ['skill', '~/.opencode/skills', '~/.opencode/skill'],
  },
  codex: { folder: '.codex', movedBy: ['CODEX_HOME'] },
  agents: { folder: '.agents' },
  claude: { folder: '.claude', movedBy: ['CLAUDE_CONFIG_DIR'] },
  gemini: { folder: '.gemini', movedBy: ['GEMINI_CLI_HOME', '.gemini'] },
  cursor: { folder: '.cursor' },
  copilot: { folder: '.copilot' },
} satisfies Partial<Record<Source, ToolHome>>;

export type ToolId = keyof typeof TOOL_HOMES;

/** Sources with command templates, in `.SOURCE/commands` of a workspace and `commands` of their home. */
export const COMMAND_SOURCES = ['skillcase', 'wuu', 'claude'] as const;

export function toolHome({ env, userHome }: Host, tool: ToolId): string {
  const { folder, movedBy }: ToolHome = TOOL_HOMES[tool];
  const moved = movedBy && env[movedBy[0]];
  return moved ? path.resolve(expandHome(moved, userHome), movedBy[1] ?? '') : path.join(userHome, folder);
}

export function toolRoots(host: Host, tool: ToolId): string[] {
  const { alsoRoots = [] }: ToolHome = TOOL_HOMES[tool];
  return ['skills', ...alsoRoots].map((root) =>
    path.resolve(toolHome(host, tool), expandHome(root, host.userHome)),
  );
}
