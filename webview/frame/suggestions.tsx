import './form.css';
import './suggestions.css';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { isComposing } from './text-input';

export interface Suggestion {
  key: string;
  content: ComponentChildren;
  choose: () => void;
}

interface SuggestionsProps {
  label: string;
  /** The text box, which keeps the focus. */
  box: HTMLElement | null | undefined;
  options: readonly Suggestion[];
  onClose: () => void;
}

/** A list to choose from while typing. It opens at the edge of the `.has-suggestions` around it. */
export function Suggestions({ label, box, options, onClose }: SuggestionsProps): VNode | null {
  const id = useId();
  const [activeKey, setActiveKey] = useState<string>();
  const active = Math.max(
    0,
    options.findIndex(({ key }) => key === activeKey),
  );
  const activeId = options.length > 0 ? `${id}-${active}` : undefined;

  useLayoutEffect(() => {
    if (!box || !activeId) return undefined;
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
    const aria = Object.entries({ 'aria-controls': id, 'aria-activedescendant': activeId });
    for (const [name, value] of aria) box.setAttribute(name, value);

    const move = (by: number): void =>
      setActiveKey(options.at((active + by) % options.length)?.key);
    const choose = options[active]?.choose;
    const keys: Partial<Record<string, () => void>> = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      Enter: choose,
      Tab: choose,
      Escape: onClose,
    };
    const take = (event: KeyboardEvent): void => {
      const act = keys[event.key];
      if (!act || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      act();
    };
    box.addEventListener('keydown', take, { capture: true });
    return () => {
      box.removeEventListener('keydown', take, { capture: true });
      for (const [name] of aria) box.removeAttribute(name);
    };
  });

  if (options.length === 0) return null;
  return (
    <ul class="menu suggestions" id={id} role="listbox" aria-label={label}>
      {options.map(({ key, content, choose }, index) => (
        <li
          key={key}
          id={`${id}-${index}`}
          class="ellipsis"
          role="option"
          aria-selected={index === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={choose}
        >
          {content}
        </li>
      ))}
    </ul>
  );
}
