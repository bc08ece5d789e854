import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import { changesIn } from '../../changes';
import { goalsAbove } from '../blocks';
import { ticketsBelow } from '../goals';
import { afterUndo } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { earlierUndoneText } from '../prompts';
import type { Card } from '../ticket';
import { conversationOf } from './messages';

/**
 * An outcome and a check speak only for the files as they were. That an undo has changed them goes
 * into the ticket, so that every list, every desk and every other computer says the same.
 */
export function followUndos(office: Office, board: LiveBoard): void {
  const changes = changesIn(office);
  const { journal } = changes.tracker;
  const isUndone = (ticket: Card): boolean =>
    [ticket, ...ticketsBelow(ticket, board.childrenOf)]
      .flatMap(({ id }) => journal.find({ ticket: id }))
      .some(({ id }) => journal.isUndoneOrRedoneSince(id, ticket.finished ?? 0));

  /** A ticket that has yet to begin is told with its first message. */
  const tellFollowers = (ticket: Card): void => {
    for (const follower of board.tickets) {
      if (follower.status !== 'doing' || follower.owner === null) continue;
      const earlier = follower.blockedBy.flatMap(board.lookUp);
      const desk = findDesk(office.team, follower.owner);
      if (!desk || !earlier.some(({ file }) => file === ticket.file)) continue;
      const text = earlierUndoneText(ticket, isUndone(ticket));
      office.roster.desk(desk.name).news.addOnlyFor(conversationOf(follower), text);
    }
  };

  changes.afterUndo = async (id) => {
    board.rescan();
    for (const ticket of board
      .lookUp(id)
      .flatMap((one) => [one, ...goalsAbove(one, board.lookUp)])) {
      if (!afterUndo(ticket, isUndone(ticket))) continue;
      tellFollowers(ticket);
      await board
        .change(ticket, (current) => afterUndo(current, isUndone(current)))
        .catch((error: unknown) => {
          const title = t('The undo could not be noted in "{0}".', ticket.title);
          office.needs.tell({ desk: '', title, action: messageOf(error) });
        });
    }
  };
}
