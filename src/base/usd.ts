import { plainWidth } from './unicode';

/** An amount as people read it. What is spent never shows as nothing. */
export function formatUsd(usd: number): string {
  if (usd > 0 && usd < 0.005) return '<$0.01';
  return `$${usd.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`;
}

/** Drops the noise of floating point, so that ten times $0.10 reaches a cap of $1. */
export function roundUsd(usd: number): number {
  return Math.round(usd * 1e8) / 1e8;
}

/** Names with their amounts, the largest first. */
export function ranked(amounts: Record<string, number>): [name: string, usd: number][] {
  return Object.entries(amounts).sort(([, a], [, b]) => b - a);
}

/** An amount as people type it, such as `$12.50` or `４０`. `NaN` for all else, `1,5` included. */
export function parseUsd(text: string): number {
  return Number(/^\$? *(\d+\.?\d*|\.\d+)$/.exec(plainWidth(text).trim())?.[1]);
}
