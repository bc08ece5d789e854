import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

/** When the card with the focus leaves the list, gives the focus to the next one, or else to the list. */
export function useFocusAfterAnswer(): RefObject<HTMLDivElement | null> {
  const list = useRef<HTMLDivElement>(null);
  const last = useRef<{ card: Element; at: number }>(undefined);
  const cards = (): HTMLElement[] => [
    ...(list.current?.querySelectorAll<HTMLElement>('.need') ?? []),
  ];
  useEffect(() => {
    const note = ({ target }: FocusEvent): void => {
      const at = cards().findIndex((card) => card.contains(target as Node));
      const card = cards()[at];
      last.current = card && { card, at };
    };
    addEventListener('focusin', note);
    return () => removeEventListener('focusin', note);
  }, []);
  useLayoutEffect(() => {
    if (!last.current || last.current.card.isConnected) return;
    const next = cards()[last.current.at] ?? cards().at(-1) ?? list.current;
    last.current = undefined;
    if (document.hasFocus() && document.activeElement === document.body)
      next?.focus({ preventScroll: true });
  });
  return list;
}
