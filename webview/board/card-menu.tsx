import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { isClosed } from '../../src/features/queue/vocabulary';
import { Menu, type MenuItem } from '../frame/menu';
import type { Cell } from './arrange';
import type { BoardProps } from './main';
import { canReorder, type Moves } from './moves';

interface CardMenuProps extends Pick<BoardProps, 'send'> {
  row: Row;
  cell: Cell;
  columns: string[];
  at: { x: number; y: number };
  moves: Moves;
  onOpen: () => void;
  onClose: () => void;
}

export function CardMenu(props: CardMenuProps): VNode {
  const { send, row, cell, columns, at, moves, onOpen, onClose } = props;
  const { id, file, paused } = row;
  const isReadable = row.problem === undefined;
  const index = cell.rows.indexOf(row);
  const toColumn = (status: string, column: number): MenuItem[] =>
    isReadable && status !== cell.status && status !== 'broken'
      ? [
          {
            label: t('Move to {0}', statusLabel(status)),
            keys: column < 9 ? String(column + 1) : undefined,
            run: () => void moves.move(row, { status }),
          },
        ]
      : [];
  const toPlace = (label: string, keys: string, place: number): MenuItem[] =>
    canReorder(row, cell, place)
      ? [{ label, keys, run: () => moves.reorder(row, cell, place) }]
      : [];
  const pause = {
    label: paused ? t('Resume') : t('Pause'),
    run: () => void send('change', { id: file, paused: !paused }),
  };
  const groups = [
    [
      { label: t('Show Details'), keys: 'Enter', run: onOpen },
      ...(isReadable && !isClosed(row) ? [pause] : []),
    ],
    columns.flatMap(toColumn),
    [
      ...toPlace(t('Move to the Top'), 'Shift+Home', 0),
      ...toPlace(t('Move Up'), 'Shift+↑', index - 1),
      ...toPlace(t('Move Down'), 'Shift+↓', index + 1),
    ],
    [
      { label: t('Copy ID'), run: () => void navigator.clipboard.writeText(id) },
      { label: t('Open File'), run: () => void send('open', { file }) },
    ],
  ];
  return <Menu label={row.title} at={at} groups={groups} onClose={onClose} />;
}
