import { dayOf } from '../../base/day';
import { roundUsd } from '../../base/usd';
import { Ledger } from '../../core/spend/ledger';
import { totalsOf } from '../../core/spend/spend';
import { ticketsBelow, costOf, type Card, type LiveBoard } from '../queue';

/**
 * A way to tell what a ticket has cost in all, with those below it. The ledger is read backwards,
 * and only as far as the oldest ticket that is asked about.
 */
export function ticketCosts(folder: string, { childrenOf }: LiveBoard): (ticket: Card) => number {
  const ledger = new Ledger(folder);
  const unread = ledger.days();
  const byTicket = Object.create(null) as Record<string, number>;

  return (ticket) => {
    const all = [ticket, ...ticketsBelow(ticket, childrenOf)];
    const from = dayOf(all.reduce((time, each) => Math.min(time, firstCharge(each)), Date.now()));
    for (let day = unread.at(-1); day !== undefined && day >= from; day = unread.at(-1)) {
      unread.pop();
      for (const [id, usd] of Object.entries(totalsOf(ledger.charges(day)).byTicket)) {
        byTicket[id] = (byTicket[id] ?? 0) + usd;
      }
    }
    return roundUsd(costOf(ticket, childrenOf, byTicket));
  };
}

/** No charge for it is older. A ticket written by hand does not say how old it is. */
function firstCharge({ by, created = 0, started }: Card): number {
  if (by !== undefined) return created;
  return started === undefined ? Infinity : 0;
}
