import { isDeepStrictEqual } from 'node:util';
import { EventEmitter } from 'vscode';
import { groupBy } from '../../../base/groups';
import { byUrgency } from '../blocks';
import { isElsewhere } from '../computer';
import { LiveBoard, type TicketChange } from '../live-board';
import { rowsOf, withQuestions } from '../standing';
import { TicketCosts } from '../ticket-costs';
import type { Row } from '../ticket';
import { isClosed } from '../vocabulary';
import type { Folder } from '../../../editor/folder';
import { Disposables } from '../../../editor/disposables';
import type { BoardEvent, Surroundings } from './contract';

type RowsEvent = Extract<BoardEvent, { kind: 'rows' }>;

const lookAfterMs = 1000;

/** One folder's queue as the tree and the board show it. */
export class FolderQueue extends Disposables {
  readonly board: LiveBoard;
  readonly rows = new Map<string, Row>();
  revealed: Surroundings['reveal'];

  private byOwner?: Map<string, Row[]>;
  private readonly rowsChanged = this.keep(new EventEmitter<RowsEvent>());
  readonly onDidChangeRows = this.rowsChanged.event;
  private readonly otherChanged = this.keep(new EventEmitter<void>());
  /** The decisions, the queue's folder, its problem or the ticket to reveal changed. */
  readonly onDidChangeOther = this.otherChanged.event;

  private readonly costs: TicketCosts;

  constructor(private readonly folder: Folder) {
    super();
    this.board = this.keep(
      new LiveBoard(folder.path, (paths, listener) => folder.watchFiles(paths, listener)),
    );
    this.costs = new TicketCosts(folder.path, this.board.childrenOf);
    this.board.on('tickets', (changes) => this.take(changes));
    this.board.on('other', () => this.otherChanged.fire());
    // Costs and questions change with no change to a file. Desks change state often, so these are gathered.
    let due: NodeJS.Timeout | undefined;
    const lookSoon = (): void => {
      due ??= setTimeout(() => {
        due = undefined;
        this.take([]);
      }, lookAfterMs);
    };
    this.keep(folder.onDidChange(lookSoon));
    this.keep({ dispose: () => clearTimeout(due) });
    this.take([]);
  }

  /** The unfinished tickets of each owner, most urgent first. Those of nobody are under "". */
  get unfinished(): Map<string, Row[]> {
    return (this.byOwner ??= groupBy(
      [...this.rows.values()].filter((row) => !isClosed(row) && !row.parked).sort(byUrgency),
      ({ owner }) => owner ?? '',
    ));
  }

  reveal(file: string): void {
    this.revealed = { file, at: Date.now() };
    this.otherChanged.fire();
  }

  /** A change to one ticket can also lift or put a block on others. */
  private take(changes: readonly TicketChange[]): void {
    const removed = changes.filter(({ after }) => !after).map(({ file }) => file);
    for (const { file } of changes) this.rows.delete(file);
    const derivedOf = (row: Row): unknown[] => [row.block, row.progress, row.question, row.costUsd];
    const changed = this.currentRows().filter((row) => {
      const shown = this.rows.get(row.file);
      return !shown || !isDeepStrictEqual(derivedOf(shown), derivedOf(row));
    });
    if (changed.length + removed.length === 0) return;
    for (const row of changed) this.rows.set(row.file, row);
    this.byOwner = undefined;
    this.rowsChanged.fire({ kind: 'rows', changed, removed });
  }

  private currentRows(): Row[] {
    const { board, folder, costs } = this;
    costs.refresh();
    return withQuestions(rowsOf(board.tickets), folder.needs)
      .map((row) => (row.progress ? { ...row, costUsd: costs.of(row) } : row))
      .map((row) => (isElsewhere(folder.path, row) ? { ...row, isElsewhere: true } : row));
  }
}
