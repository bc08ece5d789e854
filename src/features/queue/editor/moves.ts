import { l10n } from 'vscode';
import type * as z from 'zod';
import { showFailure } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { moveBack, type Move } from '../move-back';
import { editTicket } from '../operations/editing';
import { proveTicket } from '../operations/tickets';
import { identityOf, type Card } from '../ticket';
import { askFor, followCheck } from './actions';
import type { FolderQueue } from './folder-queue';

export type Edit = z.output<typeof editTicket.input>;

/** The moves that the user makes on the board, and the way back. */
export class Moves {
  /** Oldest first. Ordering one card may change several tickets, its own last. */
  private readonly made: Move[][] = [];

  constructor(
    private readonly folder: Folder,
    private readonly queue: FolderQueue,
  ) {}

  /** Gives the file of the last ticket. */
  async make(edits: readonly Edit[]): Promise<string> {
    const moves: Move[] = [];
    try {
      for (const edit of edits) {
        const from = this.queue.rows.get(edit.id);
        const isBlocking = edit.status === 'blocked' && !from?.block;
        const reason = isBlocking ? await askFor(l10n.t('Why is it blocked?')) : undefined;
        const to = await this.folder.call(editTicket, { ...edit, reason });
        if (from) moves.push({ from, to });
        if (edit.status) this.proveIfPending(to);
      }
    } finally {
      if (moves.length > 0) this.made.push(moves);
      this.queue.board.refresh(moves.flatMap(({ from, to }) => [from.file, to.file]));
    }
    return moves.at(-1)?.to.file ?? '';
  }

  /** Gives the ticket that went back, or `null` if none did. */
  async undo(): Promise<Pick<Card, 'file' | 'title'> | null> {
    const { board } = this.queue;
    let first: Card | undefined;
    for (const move of this.made.pop()?.toReversed() ?? []) {
      const ticket = board.tickets.find((each) => identityOf(each) === identityOf(move.to));
      if (!ticket) continue;
      const back = await board.change(ticket, (current, { lookUp }) =>
        moveBack(current, move, lookUp, Date.now()),
      );
      this.proveIfPending(back);
      first ??= back;
    }
    return first ? { file: first.file, title: first.title } : null;
  }

  private proveIfPending({ file, proof }: Card): void {
    if (proof !== 'pending') return;
    followCheck(this.folder.call(proveTicket, { id: file })).catch(showFailure);
  }
}
