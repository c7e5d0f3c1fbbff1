import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SkillRow } from '../../src/contract/skills';
import { sourceName } from '../../src/contract/sources';
import { previewInAgent } from '../agents/actions';
import { messages as agentMessages } from '../agents/messages';
import { messages as changeMessages } from '../changes/messages';
import { useSummary } from '../state/catalog';
import { openDialog } from '../state/navigation';
import { useSkillsView } from '../state/skills-view';
import { useWords } from '../state/words';
import { Button, IconButton } from '../ui/controls';
import { Menu } from '../ui/Menu';
import { pinSkills, switchSkills } from './actions';
import { messages } from './messages';

export default function BulkActions({ rows }: { rows: SkillRow[] }): ReactNode {
  const m = useWords(messages);
  const agentWords = useWords(agentMessages);
  const { turnIn } = useWords(changeMessages);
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
          { label: agentWords.saveAsSet, run: () => openDialog({ kind: 'save-set', ids }) },
          ...agents.flatMap((agent) =>
            [true, false].map((on) => ({
              label: `${turnIn(sourceName(agent), on)}…`,
              run: () => previewInAgent(agent, ids, on),
            })),
          ),
          { label: m.remove, run: () => openDialog({ kind: 'remove', ids }) },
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
