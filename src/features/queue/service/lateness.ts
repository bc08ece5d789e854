import { t } from '@vscode/l10n';
import { dayOf } from '../../../base/day';
import type { Office } from '../../../core/office/office';
import { firstOf } from '../labels';
import type { LiveBoard } from '../live-board';
import { isLate } from '../standing';
import { StoredSet } from '../stored-set';
import { subjectOf, theUser, type Card } from '../ticket';

const lookEveryMs = 60_000;
const maxNamed = 3;
const severalKey = '';

/** Tells the user once of each ticket that has passed its date. The notice goes when it is no longer late. */
export function tellOfLateness({ needs, state, lifetime }: Office, board: LiveBoard): void {
  const notices = needs.notices('late');
  const told = new StoredSet(state, 'late-tickets');
  const keyOf = ({ id, due = '' }: Card): string => `${id} ${due}`;

  function look(): void {
    if (board.problem !== undefined) return;
    const today = dayOf(Date.now());
    const late = board.tickets.filter((ticket) => isLate(ticket, today));
    const keys = new Set(late.map(keyOf));
    notices.withdraw((key) => (key === severalKey ? keys.size === 0 : !keys.has(key)));

    const fresh = lifetime.isStarted ? late.filter((ticket) => !told.has(keyOf(ticket))) : [];
    if (fresh.length > maxNamed) {
      const action = firstOf(fresh.map(({ title, due = '' }) => `${due} ${title}`));
      notices.tell({ key: severalKey, desk: '', title: t('Several tickets are late.'), action });
    } else {
      for (const ticket of fresh) {
        const { title, owner, due = '' } = ticket;
        const desk = owner === theUser ? '' : (owner ?? '');
        notices.tell({
          key: keyOf(ticket),
          subject: subjectOf(ticket),
          desk,
          title: t('"{0}" was due on {1}.', title, due),
        });
      }
    }
    told.add(...fresh.map(keyOf));
  }

  const lookSafely = (): void => {
    try {
      look();
    } catch (error) {
      // On a full disk, the board must still take in its changes.
      console.error(error);
    }
  };
  board.on('tickets', (changes) => {
    if (changes.some(({ before, after }) => before?.due ?? after?.due)) lookSafely();
  });
  lifetime.on('started', lookSafely);
  lifetime.whileStarted(() => {
    const timer = setInterval(lookSafely, lookEveryMs);
    return () => clearInterval(timer);
  });
  lookSafely();
}
