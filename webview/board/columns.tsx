import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Surroundings } from '../../src/features/queue/editor/contract';
import { lookOfTicket } from '../../src/features/queue/editor/look';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { Icon } from '../frame/icon';
import { Badge } from '../frame/toolkit';
import { neighbour, placeOf, type Cell, type Lane, type Place } from './arrange';
import { CardFace, Owner } from './card';
import { CardMenu } from './card-menu';
import { useCursor } from './cursor';
import { useDrag } from './drag';
import type { BoardProps } from './main';
import type { Moves } from './moves';
import { ReplyBox, takesReply } from './reply';
import { VirtualList } from './virtual-list';

interface ColumnsProps {
  lanes: Lane[];
  columns: string[];
  desks: Surroundings['desks'];
  send: BoardProps['send'];
  moves: Moves;
  /** The file of the card that the keyboard is on. */
  cursor: string | undefined;
  opened: string | undefined;
  /** The file of the card that the user added last. */
  added: string | undefined;
  onCursor: (file: string | undefined) => void;
  onOpen: (file: string | undefined) => void;
}

export function Columns(props: ColumnsProps): VNode {
  const { lanes, columns, desks, send, moves, cursor, opened, added, onCursor, onOpen } = props;
  const root = useRef<HTMLDivElement>(null);
  const drag = useDrag(moves);
  const [menu, setMenu] = useState<{ file: string; at: { x: number; y: number } }>();
  const menuPlace = menu && placeOf(lanes, menu.file);
  useCursor(root, lanes, cursor, onCursor, opened);

  /** A click leaves the keys with the cards. Enter takes them into the pane. */
  const enter = (file: string): void => {
    onOpen(file);
    queueMicrotask(() => document.querySelector<HTMLElement>('.detail')?.focus());
  };
  const goTo = ({ file }: Row): void => {
    onCursor(file);
    if (opened !== undefined) onOpen(file);
  };

  /** Whether the key meant something. */
  const press = ({ key, shiftKey }: KeyboardEvent, place: Place): boolean => {
    const { row, cell, column, index } = place;
    const step = shiftKey ? { ArrowLeft: -1, ArrowRight: 1 }[key] : undefined;
    // A number goes straight there, as a drag does. Passing through a column would count as a move.
    const wanted = step ? column + step : Number(key) - 1;
    const status = wanted === column ? undefined : columns[wanted];
    const order = shiftKey ? { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0 }[key] : undefined;
    const next = shiftKey ? undefined : neighbour(lanes, place, key);
    if (status && status !== 'broken') void moves.move(row, { status });
    else if (order !== undefined) moves.reorder(row, cell, order);
    else if (next) goTo(next);
    else if (key === 'Escape' && opened !== undefined) onOpen(undefined);
    else return false;
    return true;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { target, key, ctrlKey, metaKey, altKey, shiftKey, code } = event;
    const isOnCard = (target as Element).classList.contains('ticket');
    if ((!isOnCard && target !== root.current) || altKey) return;
    const place = placeOf(lanes, cursor);
    if (ctrlKey || metaKey) {
      // By `code` too, since with a Korean layout the key is "ㅋ".
      if (shiftKey || (/^[a-z]$/.test(key) ? key !== 'z' : code !== 'KeyZ')) return;
      moves.undo();
    } else if (!isOnCard) {
      // After a click between the cards, an arrow goes back to them.
      if (!key.startsWith('Arrow')) return;
      const cardOf = (selector: string): HTMLElement | null | undefined =>
        root.current?.querySelector<HTMLElement>(selector);
      (cardOf('.ticket.cursor') ?? cardOf('.ticket'))?.focus();
    } else if (place && (key === 'ContextMenu' || (key === 'F10' && shiftKey))) {
      showMenuBelow(target as Element, place.row);
    } else if (!place || !press(event, place)) return;
    event.preventDefault();
    // Or the editor would also undo the typing in a text box.
    event.stopPropagation();
  };

  const showMenuBelow = (element: Element, { file }: Row): void => {
    const { left: x, bottom: y } = element.getBoundingClientRect();
    setMenu({ file, at: { x, y } });
  };

  const card = (row: Row, isTabStop: boolean): VNode => (
    <>
      <button
        type="button"
        class={['ticket', row.file === cursor && 'cursor', row.file === added && 'added']
          .filter(Boolean)
          .join(' ')}
        aria-current={row.file === opened}
        aria-describedby="card-keys"
        tabIndex={isTabStop ? 0 : -1}
        {...drag.ofCard(row)}
        onFocus={() => onCursor(row.file)}
        onClick={({ detail: clicks }) => (clicks === 0 ? enter(row.file) : onOpen(row.file))}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenu({ file: row.file, at: { x: event.clientX, y: event.clientY } });
        }}
      >
        <CardFace row={row} desks={desks} />
      </button>
      <button
        type="button"
        class="icon-button card-menu"
        title={t('More Actions…')}
        aria-label={t('More Actions…')}
        aria-haspopup="menu"
        tabIndex={-1}
        onClick={({ currentTarget }) => {
          (currentTarget.previousElementSibling as HTMLElement).focus();
          showMenuBelow(currentTarget, row);
        }}
      >
        <Icon name="ellipsis" />
      </button>
      {takesReply(row) && <ReplyBox row={row} send={send} place="card" />}
    </>
  );

  const cell = (lane: Lane, here: Cell): VNode => {
    const at = Math.max(
      here.rows.findIndex(({ file }) => file === cursor),
      0,
    );
    const label = [lane.owner, statusLabel(here.status)].filter(Boolean).join(', ');
    return (
      <div
        key={here.status}
        class={drag.isOver(here) ? 'cell target' : 'cell'}
        role="group"
        aria-label={label}
        data-status={statusLabel(here.status)}
        {...drag.ofCell(lane, here)}
      >
        <VirtualList rows={here.rows} kept={at} shown={added}>
          {(row, index) => (
            <div class={`slot ${drag.edgeAt(here, index)}`}>{card(row, index === at)}</div>
          )}
        </VirtualList>
      </div>
    );
  };

  const hasLanes = lanes[0]?.owner !== undefined;
  const counts = columns.map((_, column) =>
    lanes.reduce((sum, { cells }) => sum + (cells[column]?.rows.length ?? 0), 0),
  );
  // Where room is short, an empty column shrinks to a strip before the last ones go out of sight.
  const widths = counts
    .map((count) => (count > 0 ? 'minmax(164px, 3fr)' : 'minmax(36px, 2fr)'))
    .join(' ');
  return (
    <div
      ref={root}
      style={{ '--widths': widths }}
      class={hasLanes ? 'columns lanes' : 'columns'}
      tabIndex={0}
      role="group"
      aria-label={t('Columns')}
      onKeyDown={onKeyDown}
    >
      <p id="card-keys" hidden>
        {t(
          'Arrow keys go to another card. Shift with an arrow moves this one, and a number moves it to that column. Shift+F10 opens its menu.',
        )}
      </p>
      <div class="cells heads">
        {columns.map((status, column) => (
          <h2 key={status} class="row" title={statusLabel(status)}>
            <Icon name={lookOfTicket({ status }).icon} color={lookOfTicket({ status }).color} />
            <span class="ellipsis">{statusLabel(status)}</span>{' '}
            {counts[column] !== 0 && <Badge>{counts[column]}</Badge>}
          </h2>
        ))}
      </div>
      {lanes.map((lane) => (
        <section key={lane.owner ?? '*'} class="lane">
          {lane.owner !== undefined && (
            <h3>
              <Owner name={lane.owner || null} desks={desks} />
            </h3>
          )}
          <div class="cells">{lane.cells.map((here) => cell(lane, here))}</div>
        </section>
      ))}
      {menuPlace && (
        <CardMenu
          send={send}
          row={menuPlace.row}
          cell={menuPlace.cell}
          columns={columns}
          at={menu.at}
          moves={moves}
          onOpen={() => enter(menu.file)}
          onClose={() => setMenu(undefined)}
        />
      )}
    </div>
  );
}
