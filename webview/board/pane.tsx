import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { focusWithinPage } from '../frame/focus';
import { isComposing } from '../frame/text-input';
import { IconButton } from '../frame/toolkit';

interface PaneProps {
  label: string;
  /** What stands beside the Close button. */
  head: ComponentChildren;
  /** The folder from which relative links lead. */
  base?: string;
  onClose: () => void;
  /** Any typing or click in it. */
  onUse?: () => void;
  children: ComponentChildren;
}

/** The side of the board, for one ticket. */
export function Pane({ label, head, base, onClose, onUse, children }: PaneProps): VNode {
  const ref = useRef<HTMLElement>(null);
  // A card that was clicked keeps the keys, unless the pane hides it. Any other focus that is lost,
  // as when a form closes, comes here: before the next paint, or a quick Escape would go nowhere.
  useLayoutEffect(() => {
    const { activeElement, body } = document;
    const isLost =
      !activeElement ||
      activeElement === body ||
      getComputedStyle(activeElement).visibility === 'hidden';
    if (isLost && document.hasFocus()) ref.current?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    if (document.activeElement === document.body) focusWithinPage(ref.current);
  }, []);
  return (
    <aside
      ref={ref}
      class="detail stack"
      aria-label={label}
      data-base={base}
      tabIndex={0}
      onInput={onUse}
      onPointerDown={onUse}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') onUse?.();
        else if (!isComposing(event) && !event.defaultPrevented) onClose();
      }}
    >
      <div class="row head">
        {head}
        <IconButton icon="close" label={t('Close')} onClick={onClose} />
      </div>
      {children}
    </aside>
  );
}
