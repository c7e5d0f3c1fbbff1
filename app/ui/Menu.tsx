import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, Button, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { Choice } from './context-menu';

/** With an icon, the label is for screen readers only. */
export function Menu({
  label,
  icon: Icon,
  choices,
}: {
  label: string;
  icon?: LucideIcon;
  choices: Choice[];
}): ReactNode {
  return (
    <MenuTrigger>
      <Button className={Icon ? 'button quiet icon-only' : 'button compact'} aria-label={label}>
        {Icon ? <Icon aria-hidden /> : label}
      </Button>
      <Popover className="popover" placement="bottom end">
        <AriaMenu className="menu">
          {choices.map((choice) => (
            <MenuItem key={choice.label} onAction={choice.run}>
              {choice.label}
            </MenuItem>
          ))}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}
