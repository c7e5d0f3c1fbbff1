import * as z from 'zod/mini';
import type { Note } from './notes';

const PROTOCOLS = ['openai', 'anthropic'] as const;

export const endpointSchema = z.object({
  id: z.string(),
  name: z.string().check(z.minLength(1)),
  protocol: z.enum(PROTOCOLS),
  baseUrl: z.string(),
  model: z.string(),
});

export type Endpoint = z.infer<typeof endpointSchema>;

/** The window learns where a key is, never what it is. */
export type KeyPlace = 'encrypted' | 'until-quit' | 'environment' | 'none';

export interface ModelSettings {
  endpoints: (Endpoint & { keyPlace: KeyPlace })[];
  chosen?: string;
  canEncrypt: boolean;
  /** Files of endpoints that cannot be read. */
  faults: Note[];
}

interface Preset extends Pick<Endpoint, 'name' | 'protocol' | 'baseUrl'> {
  keyVariable?: string;
}

export const PRESETS: Preset[] = [
  { name: 'Ollama', protocol: 'openai', baseUrl: 'http://localhost:11434/v1' },
  { name: 'LM Studio', protocol: 'openai', baseUrl: 'http://localhost:1234/v1' },
  { name: 'OpenAI', protocol: 'openai', baseUrl: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY' },
  {
    name: 'Anthropic',
    protocol: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  {
    name: 'OpenRouter',
    protocol: 'openai',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
  },
  {
    name: 'DeepSeek',
    protocol: 'openai',
    baseUrl: 'https://api.deepseek.com/v1',
    keyVariable: 'DEEPSEEK_API_KEY',
  },
];

const CUSTOM_KEY_VARIABLE = 'SKILLCASE_API_KEY';
export const KEY_VARIABLES = [
  CUSTOM_KEY_VARIABLE,
  ...PRESETS.flatMap(({ keyVariable }) => keyVariable ?? []),
];

export const originOf = (address: string): string | undefined =>
  URL.canParse(address) ? new URL(address).origin : undefined;

/** A provider's own variable is sent to that provider alone. */
export function keyVariableFor(baseUrl: string): string | undefined {
  const preset = PRESETS.find((candidate) => originOf(candidate.baseUrl) === originOf(baseUrl));
  return preset ? preset.keyVariable : CUSTOM_KEY_VARIABLE;
}
