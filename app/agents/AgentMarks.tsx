import type { ReactNode } from 'react';
import { stateOfMark } from '../../src/contract/agents';
import { sourceName, type AgentId } from '../../src/contract/sources';
import { useCatalog } from '../state/catalog';
import { useWords } from '../state/words';
import './agents.css';
import { agentStates } from './messages';

const INITIALS: Record<AgentId, string> = { claude: 'C', codex: 'X', opencode: 'O', gemini: 'G' };

/** Filled where an agent loads the skill, struck where it is off there, and faint where it is not seen. */
export function AgentMarks({ marks }: { marks: string }): ReactNode {
  const states = useWords(agentStates);
  const agents = useCatalog(({ summary }) => summary?.agents.join());
  if (!agents) return null;
  const installed = agents.split(',') as AgentId[];
  const label = installed
    .map((agent, index) => `${sourceName(agent)}: ${states[stateOfMark(marks[index])]}`)
    .join('\n');
  return (
    <span className="marks" role="img" aria-label={label} title={label}>
      {installed.map((agent, index) => (
        <i key={agent} className={`mark-${stateOfMark(marks[index])}`} data-initial={INITIALS[agent]} />
      ))}
    </span>
  );
}
