import * as z from 'zod/mini';
import type { AgentOverview, SwitchPlan, AgentStatus } from '../agents';
import { AGENT_IDS, SET_TARGETS, type AgentId } from '../sources';
import { flag, returns, text, texts, type Done } from './define';

const agent = z.enum(AGENT_IDS);

/** A plan changes nothing until its token is accepted. */
export type OfferedPlan = SwitchPlan & { token: string };

export const agentCalls = {
  'agents.overview': returns<{ agents: AgentOverview[]; snippet: string }>()({}),
  'agents.verdicts': returns<Record<AgentId, AgentStatus>>()({ id: text }),
  'agents.plan': returns<OfferedPlan>()({ agent, ids: texts, on: flag }),
  'agents.register': returns<Done>()({ agent }),
  /** Without ids, the active skills. */
  'sets.save': returns<Done>()({ name: text.check(z.minLength(1)), ids: z.optional(texts) }),
  'sets.remove': returns<Done>()({ name: text }),
  'sets.members': returns<string[]>()({ name: text }),
  'sets.plan': returns<OfferedPlan>()({ name: text, targets: z.array(z.enum(SET_TARGETS)) }),
};
