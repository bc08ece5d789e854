import { roundUsd } from '../../base/usd';
import type { Charge, InputTokens } from './charge';

/** Adds up the charges that differ only in their amounts. */
export function merged(charges: Iterable<Charge>): Charge[] {
  const sums = new Map<string, Charge>();
  for (const charge of charges) {
    const key = `${Number(charge.metered)}${charge.desk}\0${charge.subject ?? ''}`;
    const sum = sums.get(key);
    const both = sum ? [sum, charge] : [charge];
    sums.set(key, { ...charge, usd: totalOf(both), input: inputOf(both) });
  }
  return [...sums.values()];
}

export function inputOf(charges: readonly Charge[]): InputTokens | undefined {
  const inputs = charges.flatMap(({ input }) => input ?? []);
  if (inputs.length === 0) return undefined;
  return inputs.reduce((a, b) => ({ tokens: a.tokens + b.tokens, cached: a.cached + b.cached }));
}

export function totalOf(charges: readonly Charge[]): number {
  return roundUsd(charges.reduce((sum, { usd }) => sum + usd, 0));
}

export function renamed<T extends { desk?: string }>(
  entries: readonly T[],
  from: string,
  to: string,
): T[] {
  return entries.map((entry) => (entry.desk === from ? { ...entry, desk: to } : entry));
}
