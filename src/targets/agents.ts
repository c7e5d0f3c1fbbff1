import type { AgentId } from '../contract/sources';
import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { gemini } from './gemini';
import { opencode } from './opencode';

export const AGENTS: Record<AgentId, Agent> = { claude, codex, opencode, gemini };
