import * as z from 'zod/mini';
import type { AgentOverview, AgentStatus } from '../agents';
import { AGENT_IDS, TARGET_IDS, type AgentId } from '../sources';
import { flag, returns, text, texts, type OfferedPlan, type Outcome } from './define';

const agent = z.enum(AGENT_IDS);

export const agentCalls = {
  'agents.overview': returns<{ agents: AgentOverview[]; snippet: string }>()({}),
  'agents.statuses': returns<Record<AgentId, AgentStatus>>()({ id: text }),
  'agents.switch': returns<Outcome>()({ agent, ids: texts, on: flag }),
  /** The same, when the user asks to see it first. */
  'agents.plan': returns<OfferedPlan>()({ agent, ids: texts, on: flag }),
  'agents.register': returns<Outcome>()({ agent }),
  /** Without ids, the active skills. */
  'sets.save': returns<Outcome>()({ name: text.check(z.minLength(1)), ids: z.optional(texts) }),
  'sets.remove': returns<Outcome>()({ name: text }),
  'sets.members': returns<string[]>()({ name: text }),
  'sets.plan': returns<OfferedPlan>()({ name: text, targets: z.array(z.enum(TARGET_IDS)) }),
};
