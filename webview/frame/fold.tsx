import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon';

interface FoldProps {
  summary: ComponentChildren;
  class?: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** A line that unfolds. What is under it is drawn only while it is open. */
export function Fold({ summary, startsOpen = false, children, ...props }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      class={`fold ${props.class ?? ''}`}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary class="row">
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        {summary}
      </summary>
      {isOpen && children}
    </details>
  );
}
