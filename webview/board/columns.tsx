import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Surroundings } from '../../src/features/queue/editor/contract';
import { lookOfTicket } from '../../src/features/queue/editor/look';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { Icon } from '../frame/icon';
import { Badge } from '../frame/toolkit';
import { neighbour, type Cell, type Lane } from './arrange';
import { CardFace, Owner } from './card';
import type { BoardProps } from './main';
import { ReplyBox, takesReply } from './reply';
import type { Changes } from './tickets';
import { VirtualList } from './virtual-list';

interface ColumnsProps {
  lanes: Lane[];
  columns: string[];
  desks: Surroundings['desks'];
  send: BoardProps['send'];
  /** The file of the card that the keyboard is on. */
  cursor: string | undefined;
  opened: string | undefined;
  onCursor: (file: string) => void;
  onOpen: (file: string) => void;
  onChange: (row: Row, changes: Changes) => void;
}

export function Columns(props: ColumnsProps): VNode {
  const { lanes, columns, desks, send, cursor, opened, onCursor, onOpen, onChange } = props;
  const root = useRef<HTMLDivElement>(null);
  const dragged = useRef<Row>(undefined);
  const [target, setTarget] = useState<Cell>();

  // A card that changes column is drawn anew, and would lose the focus. It moves before the
  // next paint, or a quick second key would still go to the old card.
  useLayoutEffect(() => {
    const { activeElement, body } = document;
    const isOurs = activeElement === body || activeElement?.classList.contains('ticket');
    const card = root.current?.querySelector<HTMLElement>('.ticket.cursor');
    if (isOurs && document.hasFocus() && card !== activeElement) card?.focus();
  }, [cursor, lanes, opened]);

  const onKey = (event: KeyboardEvent, row: Row, column: number): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // A number goes straight there, as a drag does. Passing through a column would count as a move.
    const wanted = event.shiftKey && step ? column + step : Number(event.key) - 1;
    const status = wanted === column ? undefined : columns[wanted];
    const next = neighbour(lanes, row.file, event.key);
    if (status && status !== 'broken') onChange(row, { status });
    else if (!event.shiftKey && next) onCursor(next.file);
    else return;
    event.preventDefault();
  };

  const drop = ({ owner }: Lane, { status }: Cell): void => {
    const row = dragged.current;
    if (!row) return;
    const changes: Changes = {
      ...(status !== row.status && { status }),
      ...(owner !== undefined && owner !== (row.owner ?? '') && { owner }),
    };
    if (Object.keys(changes).length > 0) onChange(row, changes);
  };
  const endDrag = (): void => {
    dragged.current = undefined;
    setTarget(undefined);
  };

  const card = (row: Row, column: number, isTabStop: boolean): VNode => (
    <button
      type="button"
      class={row.file === cursor ? 'ticket cursor' : 'ticket'}
      aria-current={row.file === opened}
      aria-describedby="card-keys"
      tabIndex={isTabStop ? 0 : -1}
      draggable={row.problem === undefined}
      onFocus={() => onCursor(row.file)}
      onClick={() => onOpen(row.file)}
      onKeyDown={(event) => onKey(event, row, column)}
      onDragStart={(event) => {
        dragged.current = row;
        event.dataTransfer?.setData('application/x-desks-ticket', row.id);
      }}
      onDragEnd={endDrag}
    >
      <CardFace row={row} desks={desks} />
    </button>
  );

  const cell = (lane: Lane, here: Cell, column: number): VNode => {
    const at = here.rows.findIndex(({ file }) => file === cursor);
    const label = [lane.owner, statusLabel(here.status)].filter(Boolean).join(', ');
    return (
      <div
        key={here.status}
        class={here === target ? 'cell target' : 'cell'}
        role="group"
        aria-label={label}
        data-status={statusLabel(here.status)}
        onDragOver={(event) => {
          if (!dragged.current || here.status === 'broken') return;
          event.preventDefault();
          setTarget(here);
        }}
        onDrop={(event) => {
          event.preventDefault();
          drop(lane, here);
          endDrag();
        }}
      >
        <VirtualList rows={here.rows} kept={Math.max(at, 0)}>
          {(row, index) => (
            <>
              {card(row, column, index === Math.max(at, 0))}
              {takesReply(row) && <ReplyBox row={row} send={send} place="card" />}
            </>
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
    >
      <p id="card-keys" hidden>
        {t(
          'Arrow keys go to another card. Shift with Left or Right moves this one, and a number moves it to that column.',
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
          <div class="cells">{lane.cells.map((here, column) => cell(lane, here, column))}</div>
        </section>
      ))}
    </div>
  );
}
