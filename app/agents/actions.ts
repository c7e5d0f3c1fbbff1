import type { AgentId } from '../../src/contract/sources';
import { call } from '../bridge';
import { perform } from '../state/changes';
import { openDialog } from '../state/navigation';
import { attempt } from '../state/toasts';

export const switchInAgent = (agent: AgentId, id: string, on: boolean): void =>
  void perform(call('agents.switch', { agent, ids: [id], on }));

/** For the menu items that end in “…”, which promise a look at the plan. */
export async function previewInAgent(agent: AgentId, ids: string[], on: boolean): Promise<void> {
  const plan = await attempt(call('agents.plan', { agent, ids, on }));
  if (plan) openDialog({ kind: 'plan', plan });
}
