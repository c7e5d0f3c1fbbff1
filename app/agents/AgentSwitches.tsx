import type { ReactNode } from 'react';
import { stateOfMark, type AgentState } from '../../src/contract/agents';
import { say } from '../../src/contract/notes';
import type { SkillRow } from '../../src/contract/skills';
import { sourceName, type AgentId } from '../../src/contract/sources';
import { useCatalogVersion, useSummary } from '../state/catalog';
import { useCall } from '../state/use-call';
import { useLanguage, useWords } from '../state/words';
import { Switch } from '../ui/controls';
import { Said } from '../ui/notes';
import { switchInAgent } from './actions';
import { agentStates, messages } from './messages';

export function AgentSwitch({
  row,
  agent,
  state,
  tabIndex,
}: {
  row: SkillRow;
  agent: AgentId;
  state: AgentState;
  tabIndex?: number;
}): ReactNode {
  const [m, states] = [useWords(messages), useWords(agentStates)];
  return (
    <Switch
      label={m.skillIn(row.name, sourceName(agent))}
      aria-description={states[state]}
      data-unseen={state === 'unseen' || undefined}
      tabIndex={tabIndex}
      on={state === 'on'}
      onChange={(on) => switchInAgent(agent, row.id, on)}
    />
  );
}

export function AgentSwitches({ row }: { row: SkillRow }): ReactNode {
  const [m, language] = [useWords(messages), useLanguage()];
  const { agents } = useSummary();
  const { value: statuses } = useCall(
    'agents.statuses',
    agents.length > 0 ? { id: row.id } : null,
    useCatalogVersion(),
  );
  if (agents.length === 0) return null;
  return (
    <div className="agent-switches across wrapping small" role="group" aria-label={m.agents}>
      {agents.map((agent, index) => (
        <label key={agent} className="across" title={statuses && say(statuses[agent].reason, language)}>
          <AgentSwitch row={row} agent={agent} state={stateOfMark(row.marks[index])} />
          {sourceName(agent)}
        </label>
      ))}
    </div>
  );
}

/** Each installed agent's status for one skill, with its reason. */
export function AgentReasons({ id }: { id: string }): ReactNode {
  const states = useWords(agentStates);
  const { agents } = useSummary();
  const { value: statuses } = useCall('agents.statuses', { id }, useCatalogVersion());
  return (
    <ul className="steps">
      {statuses &&
        agents.map((agent) => (
          <li key={agent}>
            <span className="muted">{sourceName(agent)}</span>
            <span>
              <span className={statuses[agent].state === 'on' ? 'badge good' : 'badge'}>
                {states[statuses[agent].state]}
              </span>
            </span>
            <span className="wrap">
              <Said note={statuses[agent].reason} />
            </span>
          </li>
        ))}
    </ul>
  );
}
