import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../../base/errors';
import { withLock } from '../../../base/lock';
import type { Turns } from '../../../base/turns';
import type { Office } from '../../../core/office/office';
import { boardLock, liveBoardOf, ticketsIn } from '../../queue';
import type { BoardGuard } from '../bring-in';
import { learn, type Computers } from '../computers';
import { openRepository } from '../git';
import { syncRound } from '../round';
import { isSharing } from '../setting';

const everyMs = 30_000;
/** Edits come in bursts, and most failures pass at once. */
const soonMs = 2000;
const closingMs = 10_000;

/** Syncs with the remote when the board changes, now and then, and whenever it is asked to. */
export class Rounds extends EventEmitter<{ ended: [] }> {
  /** What the latest rounds have ended in, and how many in a row. */
  failure?: { error: unknown; times: number };
  /** The files that the last good round left uncommitted, if there is a computer to miss them. */
  uncommitted: string[] = [];

  private next?: Promise<void>;
  private due?: NodeJS.Timeout;
  private isClosed = false;

  constructor(
    private readonly office: Office,
    private readonly turns: Turns,
    private readonly hear: (computers: Computers) => Computers,
  ) {
    super();
    const soon = (): void => this.soon();
    const now = (): void => void this.run();
    liveBoardOf(office).on('tickets', soon).on('other', soon);
    office.lifetime.on('started', now).on('stopped', now);
    const timer = setInterval(now, everyMs).unref();
    office.lifetime.onClose(async () => {
      clearInterval(timer);
      const last = this.due ? this.run() : turns.take(() => Promise.resolve());
      await Promise.race([last, delay(closingMs, undefined, { ref: false })]);
      this.isClosed = true;
    });
    setImmediate(now);
  }

  /** Ends with a round that begins after this call. It never rejects. */
  run(): Promise<void> {
    clearTimeout(this.due);
    this.due = undefined;
    return (this.next ??= this.turns
      .take(() => {
        this.next = undefined;
        return this.round();
      })
      .catch(console.error));
  }

  private soon(): void {
    const { folder, lifetime } = this.office;
    if (this.due || lifetime.isClosing || !isSharing(folder)) return;
    this.due = setTimeout(() => void this.run(), soonMs).unref();
  }

  private async round(): Promise<void> {
    const { folder, team } = this.office;
    if (this.isClosed) return;
    let computers: Computers | undefined;
    try {
      if (isSharing(folder)) {
        computers = await syncRound({ team, hear: this.hear, guardBoard: this.guardBoard });
      }
      const hasOthers = Object.keys(computers?.names ?? {}).length > 1;
      const changes = hasOthers ? await (await openRepository(folder)).changes() : [];
      this.uncommitted = changes.map(({ file }) => file);
      this.failure = undefined;
    } catch (error) {
      this.failure = { error, times: (this.failure?.times ?? 0) + 1 };
      if (this.failure.times === 1) this.soon();
    }
    try {
      const trouble = this.failure && messageOf(this.failure.error);
      learn(folder, { trouble, ...(computers && { computers }) });
    } finally {
      this.emit('ended');
    }
  }

  /** Git replaces a file by removing it first, and a ticket that is seen to go stops its desk. */
  private readonly guardBoard: BoardGuard = (change) => {
    const board = liveBoardOf(this.office);
    return ticketsIn(this.office).inTurn(async () => {
      try {
        await withLock(boardLock(this.office.folder), change);
      } finally {
        board.rescan();
      }
    });
  };
}
