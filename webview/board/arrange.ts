import { groupBy } from '../../src/base/groups';
import type { BoardEvent, BoardState } from '../../src/features/queue/editor/contract';
import { byUrgency } from '../../src/features/queue/blocks';
import { dayOf } from '../../src/base/day';
import { isLate, needsUser, standingOf } from '../../src/features/queue/standing';
import type { Row } from '../../src/features/queue/ticket';
import { fold, isClosed, statuses } from '../../src/features/queue/vocabulary';

export interface Filter {
  /** `*` is anyone, and the empty name is nobody. */
  owner: string;
  show: 'all' | 'goals' | 'late' | 'urgent' | 'blocked' | 'needs-user' | 'unverified';
}

/** The cards of one status in one lane. */
export interface Cell {
  status: string;
  rows: Row[];
}

export interface Lane {
  /** Absent where the board is not split by desk. */
  owner?: string;
  cells: Cell[];
}

export const anyOwner = '*';

export function applyEvent(state: BoardState, event: BoardEvent): BoardState {
  if (event.kind === 'surroundings') return { ...event.surroundings, rows: state.rows };
  const replaced = new Set([...event.removed, ...event.changed.map(({ file }) => file)]);
  const kept = state.rows.filter(({ file }) => !replaced.has(file));
  return { ...state, rows: kept.concat(event.changed) };
}

export function passes(row: Row, { owner, show }: Filter): boolean {
  if (owner !== anyOwner && owner !== (row.owner ?? '')) return false;
  switch (show) {
    case 'all':
      return true;
    case 'goals':
      return row.progress !== undefined;
    case 'late':
      return isLate(row, dayOf(Date.now()));
    case 'urgent':
      return row.priority === 'urgent' || row.priority === 'high';
    case 'blocked':
      return standingOf(row).isBlocked;
    case 'needs-user':
      return needsUser(row);
    case 'unverified':
      return row.status === 'done' && row.proof !== 'verified';
  }
}

/** Unreadable files, our statuses, then any others in use. Two spellings of one share a column. */
export function columnsOf(rows: readonly Row[]): string[] {
  const used = [...new Set(rows.map(({ status }) => status))].sort();
  const all = [...used.filter((status) => status === 'broken'), ...statuses, ...used];
  return [...groupBy(all, fold).values()].flatMap(([first]) => first ?? []);
}

/** With `desks`, a lane for each owner in `rows` and each of those desks; else one lane. */
export function lanesOf(rows: readonly Row[], columns: string[], desks?: string[]): Lane[] {
  const cellsOf = (some: readonly Row[]): Cell[] => {
    const byStatus = groupBy(some, ({ status }) => fold(status));
    return columns.map((status) => ({
      status,
      rows: (byStatus.get(fold(status)) ?? []).sort(isClosed({ status }) ? byRecency : byUrgency),
    }));
  };
  if (!desks) return [{ cells: cellsOf(rows) }];
  const byOwner = groupBy(rows, ({ owner }) => owner ?? '');
  const owners = new Set([...[...byOwner.keys()].sort(), ...desks]);
  return [...owners].map((owner) => ({ owner, cells: cellsOf(byOwner.get(owner) ?? []) }));
}

/** Where on the board a card is. */
export interface Place {
  lane: number;
  column: number;
  index: number;
  cell: Cell;
  row: Row;
}

export function placeOf(lanes: readonly Lane[], file: string | undefined): Place | undefined {
  for (const [lane, { cells }] of lanes.entries()) {
    for (const [column, cell] of cells.entries()) {
      const index = cell.rows.findIndex((row) => row.file === file);
      const row = cell.rows[index];
      if (row) return { lane, column, index, cell, row };
    }
  }
  return undefined;
}

/** The card that an arrow key, Home or End leads to. */
export function neighbour(lanes: readonly Lane[], from: Place, key: string): Row | undefined {
  const { lane, column, index, cell, row } = from;
  const cells = lanes[lane]?.cells ?? [];
  const whole = lanes.flatMap((each) => each.cells[column]?.rows ?? []);
  const position = whole.indexOf(row);
  const across = (others: Cell[]): Row | undefined => {
    const next = others.find(({ rows }) => rows.length > 0)?.rows;
    return next?.[Math.min(index, next.length - 1)];
  };
  return {
    ArrowUp: whole[position - 1],
    ArrowDown: whole[position + 1],
    ArrowLeft: across(cells.slice(0, column).reverse()),
    ArrowRight: across(cells.slice(column + 1)),
    Home: cell.rows[0],
    End: cell.rows.at(-1),
  }[key];
}

function byRecency(a: Row, b: Row): number {
  const timeOf = (row: Row): number => row.finished ?? row.updated ?? row.created ?? 0;
  return timeOf(b) - timeOf(a) || byUrgency(a, b);
}
