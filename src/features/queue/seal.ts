import { hash } from 'node:crypto';
import type { Card } from './ticket';

/**
 * What the office writes beside `verified: true`, tying it to one ticket, check and time. It lies in
 * the file, so it holds on any machine and with no office running. It is no secret: it tells a
 * result from one that was typed or copied, and does not stop someone who sets out to forge it.
 */
export function sealOf({
  id,
  check,
  finished = 0,
}: Pick<Card, 'id' | 'check' | 'finished'>): string {
  const facts = JSON.stringify([id.normalize(), check?.normalize(), Math.floor(finished / 1000)]);
  return `s${hash('sha256', facts).slice(0, 12)}`;
}
