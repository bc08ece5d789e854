import { useRef, useState } from 'preact/hooks';
import type { Row } from '../../src/features/queue/ticket';
import { placeOf, type Cell, type Lane } from './arrange';
import { canReorder, type Moves } from './moves';

interface Drag {
  ofCard: (row: Row) => object;
  ofCell: (lane: Lane, cell: Cell) => object;
  /** Whether a card from another cell is held over this one. */
  isOver: (cell: Cell) => boolean;
  /** On which side of this card the dragged one would land. */
  edgeAt: (cell: Cell, index: number) => 'above' | 'below' | '';
}

/** Dragging to another cell moves a card, and leaves its priority. Within its own, it orders it. */
export function useDrag(moves: Moves): Drag {
  const dragged = useRef<Row>(undefined);
  const [over, setOver] = useState<{ cell: Cell; gap?: number }>();
  const end = (): void => {
    dragged.current = undefined;
    setOver(undefined);
  };
  return {
    isOver: (cell) => over?.cell === cell && over.gap === undefined,
    edgeAt(cell, index) {
      if (over?.cell !== cell) return '';
      if (over.gap === index) return 'above';
      return over.gap === cell.rows.length && over.gap === index + 1 ? 'below' : '';
    },
    ofCard: (row) => ({
      draggable: row.problem === undefined,
      onDragStart(event: DragEvent) {
        dragged.current = row;
        event.dataTransfer?.setData('application/x-desks-ticket', row.id);
      },
      onDragEnd: end,
    }),
    ofCell(lane, cell) {
      /** Where it would land, if the dragged card is one of this cell's. */
      const landing = (event: DragEvent): { row: Row; gap: number; index: number } | undefined => {
        const from = placeOf([{ cells: [cell] }], dragged.current?.file);
        const gap = gapAt(event) ?? cell.rows.length;
        return from && { row: from.row, gap, index: gap > from.index ? gap - 1 : gap };
      };
      return {
        onDragOver(event: DragEvent) {
          if (!dragged.current || cell.status === 'broken') return;
          event.preventDefault();
          const own = landing(event);
          const isIdle = own && !canReorder(own.row, cell, own.index);
          setOver(isIdle ? undefined : { cell, gap: own?.gap });
        },
        onDrop(event: DragEvent) {
          event.preventDefault();
          const [row, own, { status }, { owner }] = [dragged.current, landing(event), cell, lane];
          end();
          if (own) moves.reorder(own.row, cell, own.index);
          else if (row) {
            void moves.move(row, {
              ...(status !== row.status && { status }),
              ...(owner !== undefined && owner !== (row.owner ?? '') && { owner }),
            });
          }
        },
      };
    },
  };
}

/** The index of the first card whose middle is below the pointer. */
function gapAt({ currentTarget, clientY }: DragEvent): number | undefined {
  const items = (currentTarget as Element).querySelectorAll<HTMLElement>('[data-index]');
  const below = [...items].find((item) => {
    const { top, height } = item.getBoundingClientRect();
    return clientY < top + height / 2;
  });
  return below && Number(below.dataset.index);
}
