import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SkillRow } from '../../src/contract/skills';
import { sourceName } from '../../src/contract/sources';
import { saveAsSet, switchInAgent } from '../agents/actions';
import { messages as agentMessages } from '../agents/messages';
import { removeSkills } from '../library/actions';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { Button, IconButton } from '../ui/controls';
import { Menu } from '../ui/Menu';
import { pinSkills, switchSkills } from './actions';
import { messages } from './messages';
import { useSkillsView } from './view-state';

export default function BulkActions({ rows }: { rows: SkillRow[] }): ReactNode {
  const [m, agentWords] = [useWords(messages), useWords(agentMessages)];
  const { agents } = useSummary();
  const ids = rows.map(({ id }) => id);
  return (
    <>
      <strong className="grow">{m.selected(rows.length)}</strong>
      <Button compact onClick={() => void switchSkills(rows, true)}>
        {m.turnOn}
      </Button>
      <Button compact onClick={() => void switchSkills(rows, false)}>
        {m.turnOff}
      </Button>
      <Menu
        label={m.more}
        choices={[
          { label: m.pin, run: () => pinSkills(rows, true) },
          { label: m.unpin, run: () => pinSkills(rows, false) },
          { label: agentWords.saveAsSet, run: () => saveAsSet(ids) },
          ...agents.flatMap((agent) =>
            [true, false].map((on) => ({
              label: `${agentWords.turnIn(sourceName(agent), on)}…`,
              run: () => switchInAgent(agent, ids, on),
            })),
          ),
          { label: m.remove, run: () => removeSkills(ids) },
        ]}
      />
      <IconButton
        compact
        icon={X}
        label={m.clearSelection}
        onClick={() => useSkillsView.setState({ selected: new Set() })}
      />
    </>
  );
}
