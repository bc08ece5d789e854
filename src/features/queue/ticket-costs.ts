import { dayOf, type Day } from '../../base/day';
import { roundUsd } from '../../base/usd';
import { Ledger } from '../../core/spend/ledger';
import { totalsOf } from '../../core/spend/spend';
import { ticketsBelow, type Children } from './goals';
import type { Card } from './ticket';

/**
 * What tickets have cost, in US dollars. The ledger is read only as far back as the oldest ticket
 * that is asked about, and a day that is over only once.
 */
export class TicketCosts {
  private readonly ledger: Ledger;
  private days?: Day[];
  private readonly byDay = new Map<Day, Map<string, number>>();
  /** The first of the days that were not over when they were read. */
  private openSince = dayOf(Date.now());

  constructor(
    folder: string,
    private readonly childrenOf: Children,
  ) {
    this.ledger = new Ledger(folder);
  }

  /** With all the tickets below it. */
  readonly of = (ticket: Card): number => {
    const all = [ticket, ...ticketsBelow(ticket, this.childrenOf)];
    const ids = new Set(all.map(({ id }) => id));
    const from = dayOf(all.reduce((time, each) => Math.min(time, firstCharge(each)), Date.now()));
    let usd = 0;
    for (const day of (this.days ??= this.ledger.days())) {
      if (day < from) continue;
      const spent = this.spentOn(day);
      for (const id of ids) usd += spent.get(id) ?? 0;
    }
    return roundUsd(usd);
  };

  /** Forgets what may have changed since it was read. */
  refresh(): void {
    for (const day of this.byDay.keys()) if (day >= this.openSince) this.byDay.delete(day);
    this.days = undefined;
    this.openSince = dayOf(Date.now());
  }

  private spentOn(day: Day): Map<string, number> {
    const spent =
      this.byDay.get(day) ?? new Map(Object.entries(totalsOf(this.ledger.charges(day)).byTicket));
    this.byDay.set(day, spent);
    return spent;
  }
}

/** No charge for it is older. A ticket written by hand does not say how old it is. */
function firstCharge({ by, created = 0, started }: Card): number {
  if (by !== undefined) return created;
  return started === undefined ? Infinity : 0;
}
