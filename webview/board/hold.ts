import { useEffect, useRef, useState } from 'preact/hooks';
import { isHeld, type Row } from '../../src/features/queue/ticket';
import type { BoardProps } from './main';

const holdSeconds = 120;
const renewEveryMs = 20_000;

/** Whether the ticket waits for the user to finish writing. Draws again when that ends. */
export function useIsHeld(row: Row): boolean {
  const [tick, setTick] = useState(0);
  const held = isHeld(row, Date.now());
  useEffect(() => {
    if (!held) return;
    const timer = setTimeout(() => setTick(tick + 1), 1000);
    return () => clearTimeout(timer);
  }, [held, tick]);
  return held;
}

/**
 * Keeps a new ticket from beginning while its pane is in use or has unsaved text, and lets it go
 * when the pane closes. The hold runs out by itself, so a user who walks away loses only minutes.
 */
export function useHold(
  row: Row,
  send: BoardProps['send'],
  hasUnsaved: boolean,
): { isHeld: boolean; renew: () => void; release: () => void } {
  const latest = useRef({ row, hasUnsaved });
  latest.current = { row, hasUnsaved };
  const renewedAt = useRef(0);
  const hold = (seconds: number): void => {
    const { row } = latest.current;
    if (isHeld(row, Date.now())) void send('hold', { id: row.file, seconds });
  };
  const renew = (): void => {
    if (Date.now() - renewedAt.current < renewEveryMs) return;
    renewedAt.current = Date.now();
    hold(holdSeconds);
  };
  useEffect(() => {
    renew();
    const timer = setInterval(() => latest.current.hasUnsaved && renew(), renewEveryMs);
    return () => {
      clearInterval(timer);
      if (!latest.current.hasUnsaved) hold(0);
    };
  }, []);
  return { isHeld: useIsHeld(row), renew, release: () => hold(0) };
}
