import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ConversationState } from '../../src/features/conversation/editor/contract';

/** So near the end, the user counts as being there. */
const nearEnd = 40;

interface Scrolling {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  toEnd: () => void;
}

/** Follows new text unless the user has scrolled up to read, and keeps the place when more is loaded. */
export function useScrolling({ entries, hasLater, focus }: ConversationState): Scrolling {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  /** Where the end was before the page last changed size, or `Infinity` after a jump. */
  const lastEnd = useRef(Infinity);
  const toEnd = (): void => scroller.current?.scrollTo({ top: scroller.current.scrollHeight });

  useLayoutEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return undefined;
    const observer = new ResizeObserver(() => {
      const end = outer.scrollHeight - outer.clientHeight;
      if (outer.scrollTop > Math.min(end, lastEnd.current) - nearEnd) toEnd();
      lastEnd.current = end;
    });
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);

  // Measured before the other entries are drawn, and restored after.
  const firstId = entries[0]?.id;
  const nearestFirst = useMemo(
    () =>
      Array.from(content.current?.querySelectorAll('.item') ?? [], (item) => ({
        item,
        top: item.getBoundingClientRect().top,
      })).sort((a, b) => Math.abs(a.top) - Math.abs(b.top)),
    [firstId],
  );
  useLayoutEffect(() => {
    const kept = nearestFirst.find(({ item }) => item.isConnected);
    if (!kept) return;
    scroller.current?.scrollBy({ top: kept.item.getBoundingClientRect().top - kept.top });
    lastEnd.current = Infinity;
  }, [firstId]);

  // Later entries that are loaded are not new text to follow.
  useLayoutEffect(
    () => () => {
      if (hasLater) lastEnd.current = Infinity;
    },
    [entries],
  );

  useLayoutEffect(() => {
    if (focus) lastEnd.current = Infinity;
    else toEnd();
  }, [focus?.at]);

  return { scroller, content, toEnd };
}
