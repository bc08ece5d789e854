import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isHeld, isHeldForGood, type Row } from '../../src/features/queue/ticket';
import { useIsAdding } from '../attachments/attach';
import { useDraft } from '../frame/page';
import type { BoardProps } from './main';

const holdSeconds = 120;
const renewEveryMs = 20_000;

export function draftOf({ id }: Row): string {
  return `ticket:${id}`;
}

/** Whether text was typed for the ticket, or a file added, that it does not have yet. */
export function useHasUnsaved(row: Row): boolean {
  const [draft] = useDraft(`form:${draftOf(row)}`);
  return useIsAdding(draftOf(row)) || draft !== '';
}

/** Whether the ticket waits for the user to finish writing. Draws again when that ends. */
export function useIsHeld(row: Row): boolean {
  const [tick, setTick] = useState(0);
  const held = isHeld(row, Date.now());
  useEffect(() => {
    if (!held || isHeldForGood(row)) return;
    const timer = setTimeout(() => setTick(tick + 1), 1000);
    return () => clearTimeout(timer);
  }, [held, row.heldUntil, tick]);
  return held;
}

/**
 * Keeps a new ticket from beginning while its pane is in use, and lets it go when the pane closes.
 * The hold runs out by itself, so a user who walks away loses only minutes, unless text is unsaved.
 */
export function useHold(
  row: Row,
  send: BoardProps['send'],
  hasUnsaved: boolean,
): { isHeld: boolean; renew: () => void; release: () => void } {
  const latest = useRef({ row, hasUnsaved });
  latest.current = { row, hasUnsaved };
  const renewedAt = useRef(0);
  const hold = (seconds: number | null): void => {
    const { row } = latest.current;
    if (isHeld(row, Date.now())) void send('hold', { id: row.file, seconds });
  };
  const renew = (): void => {
    if (latest.current.hasUnsaved || Date.now() - renewedAt.current < renewEveryMs) return;
    renewedAt.current = Date.now();
    hold(holdSeconds);
  };
  useLayoutEffect(() => {
    renewedAt.current = Date.now();
    hold(hasUnsaved ? null : holdSeconds);
  }, [hasUnsaved]);
  useEffect(
    () => () => {
      if (!latest.current.hasUnsaved) hold(0);
    },
    [],
  );
  return { isHeld: useIsHeld(row), renew, release: () => hold(0) };
}
