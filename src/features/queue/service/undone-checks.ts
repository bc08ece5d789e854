import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { goalsAbove } from '../blocks';
import { ticketsBelow } from '../goals';
import { afterUndo } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import type { Card } from '../ticket';

/**
 * A check speaks only for the files that it saw. That an undo has changed them goes into the ticket,
 * so that every list, and every other computer, says the same.
 */
export function followUndos(office: Office, board: LiveBoard): void {
  const changes = changesIn(office);
  const { journal } = changes.tracker;
  const isUndone = (ticket: Card): boolean =>
    [ticket, ...ticketsBelow(ticket, board.childrenOf)]
      .flatMap(({ id }) => journal.find({ ticket: id }))
      .some(({ id }) => journal.isUndoneOrRedoneSince(id, ticket.finished ?? 0));

  changes.afterUndo = async (id) => {
    board.rescan();
    for (const ticket of board
      .lookUp(id)
      .flatMap((one) => [one, ...goalsAbove(one, board.lookUp)])) {
      if (!afterUndo(ticket, isUndone(ticket))) continue;
      await board
        .change(ticket, (current) => afterUndo(current, isUndone(current)))
        .catch((error: unknown) => {
          const title = t('The undo could not be noted in "{0}".', ticket.title);
          office.needs.tell({ desk: '', title, action: messageOf(error) });
        });
    }
  };
}
