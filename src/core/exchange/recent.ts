import type { Exchange } from './exchange';

export const recentLimit = 200;

/** The newest exchanges, newest first. One in `changed` takes the place of its earlier self. */
export function withChanges(known: readonly Exchange[], changed: readonly Exchange[]): Exchange[] {
  const byId = new Map([...known, ...changed].map((exchange) => [exchange.id, exchange]));
  return [...byId.values()].sort((a, b) => b.at.queued - a.at.queued).slice(0, recentLimit);
}
