import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon';

interface FoldProps {
  summary: ComponentChildren;
  /** Shown on the summary's line, but outside it: a link may not lie within a button. */
  beside?: ComponentChildren;
  class?: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** A line that unfolds. What is under it is drawn only while it is open. */
export function Fold(props: FoldProps): VNode {
  const { summary, beside, startsOpen = false, children } = props;
  const [isOpen, setOpen] = useState(startsOpen);
  const classes = `fold ${props.class ?? ''}`;
  const details = (
    <details
      class={classes}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary class="row">
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        {summary}
      </summary>
      {isOpen && !beside && children}
    </details>
  );
  if (!beside) return details;
  return (
    <div class={classes}>
      <div class="row beside">
        {details}
        <span class="ellipsis">{beside}</span>
      </div>
      {isOpen && children}
    </div>
  );
}
