import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { identityOf } from '../../src/features/queue/ticket';
import { placeOf, type Lane, type Place } from './arrange';

/**
 * Keeps the keys on a card: the same one, even if it was drawn anew in another column or its file was
 * renamed; or, once it has left the board or the filter, the card that took its place.
 */
export function useCursor(
  root: RefObject<HTMLElement | null>,
  lanes: readonly Lane[],
  cursor: string | undefined,
  onCursor: (file: string | undefined) => void,
  opened: string | undefined,
): void {
  const last = useRef<Place>(undefined);
  // Before the next paint, or a quick second key would still go to the old card.
  useLayoutEffect(() => {
    const place = placeOf(lanes, cursor);
    const former = last.current;
    last.current = place;
    if (!place && former && former.row.file === cursor) {
      const all = lanes.flatMap(({ cells }) => cells.flatMap(({ rows }) => rows));
      const rows = lanes[former.lane]?.cells[former.column]?.rows ?? [];
      const same = all.find((row) => identityOf(row) === identityOf(former.row));
      onCursor((same ?? rows[former.index] ?? rows.at(-1) ?? all[0])?.file);
    }
    const { activeElement: focused, body } = document;
    const isOurs =
      [body, root.current].includes(focused as HTMLElement) || focused?.matches('.ticket');
    if (!isOurs || !document.hasFocus()) return;
    const card = root.current?.querySelector<HTMLElement>('.ticket.cursor');
    if (card !== focused) (card ?? (former && root.current))?.focus();
  }, [cursor, lanes, opened]);
}
