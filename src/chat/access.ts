import type { Core } from '../core/core';
import type { ApprovalRequest } from '../contract/chat';
import type { SkillAccess } from '../prompt/tools';

/** What the chat's own tools may use. */
export interface ChatAccess extends SkillAccess {
  core: Core;
  signal: AbortSignal;
  /** Every API key that the app holds. */
  keys: string[];
  /** Returns once the user has approved, and throws if they do not. */
  approve: (proposal: ApprovalRequest) => Promise<void>;
}
