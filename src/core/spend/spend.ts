import type { Day } from '../../base/day';
import { roundUsd } from '../../base/usd';
import type { Charge } from './charge';
import { Ledger } from './ledger';
import { inputOf, totalOf } from './sums';

/** Estimated US dollars. */
export interface Totals {
  totalUsd: number;
  /** The part of the total that is billed by use; the rest is notional. */
  meteredUsd: number;
  /** How much of the desks' input came from the cache, from 0 to 1, where that is known. */
  cachedShare?: number;
  byDesk: Record<string, number>;
  byTicket: Record<string, number>;
  byJob: Record<string, number>;
}

export interface Spend extends Totals {
  from: Day;
  to: Day;
  /** The days on which anything was spent, oldest first. */
  days: { day: Day; totalUsd: number; byDesk: Record<string, number> }[];
}

/** What was spent from one day to another, both included. It needs no office. */
export function readSpend(folder: string, from: Day, to: Day): Spend {
  const ledger = new Ledger(folder);
  const days = ledger
    .days()
    .filter((day) => from <= day && day <= to)
    .map((day) => ({ day, charges: ledger.charges(day) }));
  return {
    from,
    to,
    ...totalsOf(days.flatMap(({ charges }) => charges)),
    days: days.map(({ day, charges }) => ({
      day,
      totalUsd: totalOf(charges),
      byDesk: sumBy(charges, ({ desk }) => desk),
    })),
  };
}

export function totalsOf(charges: readonly Charge[]): Totals {
  const bySubject = (prefix: string): Record<string, number> =>
    sumBy(charges, ({ subject }) =>
      subject?.startsWith(prefix) ? subject.slice(prefix.length) : undefined,
    );
  const input = inputOf(charges);
  return {
    totalUsd: totalOf(charges),
    cachedShare: input?.tokens ? input.cached / input.tokens : undefined,
    meteredUsd: totalOf(charges.filter(({ metered }) => metered)),
    byDesk: sumBy(charges, ({ desk }) => desk),
    byTicket: bySubject('ticket:'),
    byJob: bySubject('job:'),
  };
}

function sumBy(
  charges: readonly Charge[],
  keyOf: (charge: Charge) => string | undefined,
): Record<string, number> {
  const sums = new Map<string, number>();
  for (const charge of charges) {
    const key = keyOf(charge);
    if (key !== undefined) sums.set(key, roundUsd(charge.usd + (sums.get(key) ?? 0)));
  }
  return Object.fromEntries(sums);
}
