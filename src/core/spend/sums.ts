import { roundUsd } from '../../base/usd';
import type { Charge } from './charge';

/** Adds up the charges that differ only in their amount. */
export function merged(charges: Iterable<Charge>): Charge[] {
  const sums = new Map<string, Charge>();
  for (const charge of charges) {
    const key = `${Number(charge.metered)}${charge.desk}\0${charge.subject ?? ''}`;
    sums.set(key, { ...charge, usd: roundUsd(charge.usd + (sums.get(key)?.usd ?? 0)) });
  }
  return [...sums.values()];
}

export function totalOf(charges: readonly Charge[]): number {
  return roundUsd(charges.reduce((sum, { usd }) => sum + usd, 0));
}
