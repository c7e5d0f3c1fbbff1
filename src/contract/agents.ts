import type { Note } from './notes';
import type { AgentId } from './sources';

export type AgentState = 'on' | 'off' | 'unseen';

export interface AgentStatus {
  state: AgentState;
  reason: Note;
}

/** The letters of `SkillRow.marks`. */
export const MARKS = { on: 'y', off: 'n', unseen: '-' } as const satisfies Record<AgentState, string>;

export const stateOfMark = (mark: string | undefined): AgentState =>
  mark === MARKS.on ? 'on' : mark === MARKS.off ? 'off' : 'unseen';

export interface AgentOverview {
  id: AgentId;
  installed: boolean;
  on: number;
  /** An estimate of its catalog, before any limit of its own. */
  tokens: number;
  mcpRegistered: boolean;
  /** Settings files that it cannot read. */
  faults: Note[];
}
