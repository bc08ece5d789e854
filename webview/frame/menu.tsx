import './form.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface MenuItem {
  label: string;
  /** The keys that do the same. */
  keys?: string;
  run: () => void;
}

interface MenuProps {
  label: string;
  /** In the window. */
  at: { x: number; y: number };
  /** A line stands between two groups. */
  groups: MenuItem[][];
  onClose: () => void;
}

/** A context menu. It takes the focus, and gives it back. */
export function Menu({ label, at, groups, onClose }: MenuProps): VNode {
  const ref = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const items = (): HTMLElement[] => [...(ref.current?.querySelectorAll('button') ?? [])];
  useLayoutEffect(() => {
    if (!ref.current) return;
    const { style, offsetWidth, offsetHeight } = ref.current;
    style.left = `${Math.max(0, Math.min(at.x, innerWidth - offsetWidth))}px`;
    style.top = `${Math.max(0, Math.min(at.y, innerHeight - offsetHeight))}px`;
    items()[0]?.focus();
  }, [at]);

  const close = (): void => {
    opener?.focus();
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const all = items();
    const index = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next % all.length)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
  };
  return (
    <div
      ref={ref}
      class="menu"
      role="menu"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
      onFocusOut={({ relatedTarget }) => {
        if (!ref.current?.contains(relatedTarget as Node | null)) onClose();
      }}
    >
      {groups
        .filter((group) => group.length > 0)
        .flatMap((group, index) => [
          index > 0 && <hr key={index} />,
          ...group.map(({ label, keys, run }) => (
            <button
              key={label}
              type="button"
              class="row"
              role="menuitem"
              onMouseMove={({ currentTarget }) => currentTarget.focus()}
              onClick={() => {
                close();
                run();
              }}
            >
              <span class="grow ellipsis">{label}</span>
              <span aria-hidden="true">{keys}</span>
            </button>
          )),
        ])}
    </div>
  );
}
