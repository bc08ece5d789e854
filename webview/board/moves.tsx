import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { priorityLabel, statusLabel } from '../../src/features/queue/labels';
import { placeAt } from '../../src/features/queue/order';
import type { Row } from '../../src/features/queue/ticket';
import { isClosed } from '../../src/features/queue/vocabulary';
import { Button } from '../frame/toolkit';
import type { Cell } from './arrange';
import { nameLabel } from './card';
import type { BoardProps } from './main';

/** Another column or lane. An empty owner is nobody. */
type Destination = Partial<Record<'status' | 'owner', string>>;

export interface Moves {
  move: (row: Row, to: Destination) => Promise<void>;
  /** Puts a card at `index` among the others of its cell. */
  reorder: (row: Row, cell: Cell, index: number) => void;
  undo: () => void;
  last: { text: string; canUndo: boolean } | undefined;
}

const noticeMs = 15_000;

/** Finished tickets stand in the order in which they were finished. */
export function canReorder(row: Row, { rows }: Cell, index: number): boolean {
  const isElsewhere = index >= 0 && index < rows.length && rows[index]?.file !== row.file;
  return isElsewhere && !isClosed(row) && row.problem === undefined;
}

/** `onMoved` hears of each card that was moved or moved back. A status folder renames its file. */
export function useMoves(
  send: BoardProps['send'],
  onMoved: (file: string, from?: string) => void,
): Moves {
  const [last, setLast] = useState<Moves['last']>();
  useEffect(() => {
    const timer = setTimeout(() => setLast(undefined), noticeMs);
    return () => clearTimeout(timer);
  }, [last]);

  const make = async (row: Row, edits: { id: string }[], text: string): Promise<void> => {
    const reply = await send('move', { edits });
    if (!reply.ok) return;
    onMoved(reply.value, row.file);
    setLast({ text, canUndo: true });
  };
  return {
    last,
    move(row, to) {
      const { status, owner } = to;
      const place = [owner !== undefined && nameLabel(owner), status && statusLabel(status)];
      const text = t('Moved "{0}" to {1}.', row.title, place.filter(Boolean).join(', '));
      return make(row, [{ id: row.file, ...to }], text);
    },
    reorder(row, cell, index) {
      if (!canReorder(row, cell, index)) return;
      const others = cell.rows.filter(({ file }) => file !== row.file);
      const placings = placeAt(others, row, index);
      const priority = placings.at(-1)?.priority;
      const text = [
        t('"{0}" is now number {1}.', row.title, index + 1),
        priority && t('Its priority is now {0}.', priorityLabel(priority)),
      ];
      const edits = placings.map(({ file, ...fields }) => ({ id: file, ...fields }));
      void make(row, edits, text.filter(Boolean).join(' '));
    },
    undo: () =>
      void send('undo', {}).then((reply) => {
        if (!reply.ok || !reply.value) return;
        onMoved(reply.value.file);
        setLast({ text: t('Moved "{0}" back.', reply.value.title), canUndo: false });
      }),
  };
}

export function LastMove({ moves: { last, undo } }: { moves: Moves }): VNode {
  const undoAndReturn = (): void => {
    // The button is about to go, and the keys belong to the cards.
    document.querySelector<HTMLElement>('.columns')?.focus();
    undo();
  };
  return (
    <div class={last ? 'last-move row' : 'unseen'}>
      <p class="grow" role="status">
        {last?.text}
      </p>
      {last?.canUndo && (
        <Button secondary title="Ctrl+Z, ⌘Z" onClick={undoAndReturn}>
          {t('Undo')}
        </Button>
      )}
    </div>
  );
}
