import type { ReactNode } from 'react';
import { isSwitchable, type SkillRow } from '../../src/contract/skills';
import { useIsOn } from '../state/catalog';
import { useWords } from '../state/words';
import { Button, Switch } from '../ui/controls';
import { preferCopy, switchSkills } from './actions';
import { messages } from './messages';

/** In the list, the keyboard reaches it through the row. */
export function SkillSwitch({ row, tabIndex }: { row: SkillRow; tabIndex?: number }): ReactNode {
  const m = useWords(messages);
  const isOn = useIsOn(row);
  return row.state === 'shadowed' ? (
    <Button compact tabIndex={tabIndex} onClick={() => preferCopy(row)}>
      {m.useCopy}
    </Button>
  ) : (
    <Switch
      label={row.name}
      on={isOn}
      disabled={!isSwitchable(row)}
      tabIndex={tabIndex}
      onChange={(on) => void switchSkills([row], on)}
    />
  );
}
