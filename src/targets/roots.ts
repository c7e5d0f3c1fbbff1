import type { Root } from '../catalog/found';
import type { RootSearch } from '../catalog/root-search';
import { claudeRoots } from './claude/roots';
import { codexRoots } from './codex/roots';
import { geminiRoots } from './gemini/roots';
import { opencodeRoots } from './opencode/roots';

/** What the agents read besides the folders in the root table. Apart from their rules, so that a plain list loads none of those. */
export const agentRoots = (search: RootSearch): Root[] =>
  [claudeRoots, codexRoots, opencodeRoots, geminiRoots].flatMap((rootsOf) => rootsOf(search));
