import * as z from 'zod/mini';
import type { Finding } from './library';
import type { Note } from './notes';
import type { TextChange } from './skills';
import type { Source } from './sources';

/** What is in the input box. A tag holds the skill's id; `command` is only what it shows and invokes. */
export const draftSchema = z.array(
  z.union([z.object({ text: z.string() }), z.object({ id: z.string(), command: z.string() })]),
);
export type Draft = z.infer<typeof draftSchema>;

/** Exactly what a turn sends. */
export interface Prompt {
  system: string;
  user: string;
  /** The user's words without the tagged bodies, which is all that later turns send of this one. */
  message: string;
  loaded: SkillUse[];
  shortened: string[];
  omitted: string[];
  /** The reply to a built-in command, in which case nothing is sent. */
  answer?: string;
}

export interface SkillUse {
  id: string;
  name: string;
  pinned?: boolean;
  file?: string;
}

export interface Completion {
  /** Absent for a built-in command. */
  id?: string;
  command: string;
  description: string;
  hint?: string;
  source?: Source;
  off?: boolean;
}

export type ApprovalRequest =
  | { command: string; folder: string }
  | { changes: TextChange[]; findings: Finding[] }
  | { file: string; reason: Note };

export interface ToolStep {
  callId: string;
  tool: string;
  input: unknown;
  state: 'running' | 'waiting' | 'done' | 'denied' | 'failed';
  output?: string;
  skill?: SkillUse;
  /** What the user is asked to approve, and the token that answers. */
  proposal?: ApprovalRequest;
  approval?: string;
}

export type TurnStep = { text: string } | ToolStep;

export interface Turn {
  /** Its place in the conversation. A retry has the same one. */
  index: number;
  time: string;
  draft: Draft;
  only?: string[];
  message: string;
  loaded: SkillUse[];
  steps: TurnStep[];
  status: 'running' | 'done' | 'stopped' | 'failed';
  failure?: Note;
  /** Skillcase answered it, so no model ever sees it. */
  local?: boolean;
}

export interface ConversationSummary {
  id: string;
  title: string;
  workspace: string | null;
  updated: string;
}
