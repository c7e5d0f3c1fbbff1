import { Failure } from '../../src/contract/notes';
import { sourceName, type AgentId } from '../../src/contract/sources';
import { call } from '../bridge';
import { openDialog } from '../state/navigation';
import { announce, attempt } from '../state/toasts';
import { words } from '../state/words';
import { NameDialog } from '../ui/NameDialog';
import { messages } from './messages';
import { acceptPlan, PlanDialog } from './PlanView';

/** One plain switch is made at once. Anything that reaches further is shown first. */
export function switchInAgent(agent: AgentId, ids: string[], on: boolean): void {
  const run = async (): Promise<void> => {
    const plan = await call('agents.plan', { agent, ids, on });
    const [refusal] = plan.refusals;
    if (ids.length === 1 && refusal) throw new Failure(refusal);
    if (ids.length === 1 && plan.changes.length === 1) await acceptPlan(plan);
    else openDialog(<PlanDialog title={words(messages).turnIn(sourceName(agent), on)} plan={plan} />);
  };
  void attempt(run());
}

/** Without ids, the active skills. */
export function saveAsSet(ids?: string[]): void {
  const m = words(messages);
  const save = async (name: string): Promise<void> =>
    announce(m.savedSet(name), await call('sets.save', { name, ids }));
  openDialog(<NameDialog title={m.sets} label={m.setName} action={m.save} run={save} />);
}
