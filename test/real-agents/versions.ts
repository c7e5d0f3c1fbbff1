import { installTools } from '../../scripts/tool-cache';

export const agentPrograms = () =>
  installTools([
    'node@24.24.0',
    '@anthropic-ai/claude-code@2.1.358',
    '@openai/codex@0.177.4',
    'opencode-ai@1.19.5',
    '@google/gemini-cli@0.72.0',
  ]);
