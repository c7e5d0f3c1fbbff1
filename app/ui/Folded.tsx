import { useState, type ReactNode } from 'react';

/** A disclosure whose content is not made until it is opened. */
export function Folded({
  title,
  open = false,
  children,
}: {
  title: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  const [isOpen, setOpen] = useState(open);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div className="stack folded">{children}</div>}
    </details>
  );
}
