import { addDays, dayOf, type Day } from '../../../base/day';
import { readSpend } from '../../../core/spend/spend';

type ByTicket = Record<string, number>;

/** Gives a way to read what each ticket has cost so far. Days that are over are read only once a day. */
export function ticketCosts(folder: string): () => ByTicket[] {
  let past: { before: Day; byTicket: ByTicket } | undefined;
  return () => {
    const today = dayOf(Date.now());
    if (past?.before !== today) {
      past = { before: today, byTicket: readSpend(folder, '', addDays(today, -1)).byTicket };
    }
    return [past.byTicket, readSpend(folder, today, today).byTicket];
  };
}
