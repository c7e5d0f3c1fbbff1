import { Search, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(' ');

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger';
  compact?: boolean;
  icon?: LucideIcon;
}

export function Button({
  look,
  compact,
  icon: Icon,
  children,
  className,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classes('button', look, compact && 'compact', className)}
      // By the second click of a double click, another row's button may have moved under the pointer.
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="quiet" className="icon-only" aria-label={label} title={label} {...rest} />;
}

interface SwitchProps extends Omit<ComponentProps<'button'>, 'onChange'> {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange, ...rest }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
      {...rest}
    />
  );
}

interface SelectProps<T extends string> {
  label: string;
  value: T;
  options: (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({ label, value, options, onChange }: SelectProps<T>): ReactNode {
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value as T)}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface InputProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange: (value: string) => void;
}

export function Input({ label, onChange, className, ...rest }: InputProps): ReactNode {
  return (
    <input
      className={classes('input', className)}
      aria-label={label}
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function SearchBox(props: InputProps): ReactNode {
  return (
    <div className="search">
      <Search aria-hidden />
      <Input type="search" placeholder={props.label} {...props} />
    </div>
  );
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="field">
      <span>{label}</span>
      {children}
      {hint && <span className="muted small">{hint}</span>}
    </div>
  );
}

export function Checkbox({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="across">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

/** A copy of the set with one member in or out. */
export function toggled<T>(set: ReadonlySet<T>, member: T, present = !set.has(member)): Set<T> {
  const copy = new Set(set);
  if (present) copy.add(member);
  else copy.delete(member);
  return copy;
}
