import { isUnanswered, type Exchange } from './exchange';

/** Whether a name means the user, and so can be no desk's. */
export function meansUser(name: string): boolean {
  return name.trim().toLowerCase() === 'user';
}

export function waitsForUser(exchange: Exchange): boolean {
  return exchange.to === 'user' && isUnanswered(exchange);
}

/** Of the open exchanges: each question to the user, and those that cannot be answered before it. */
export function heldUpByUser<Each extends Exchange>(open: readonly Each[]): Set<Each> {
  const held = new Set(open.filter(({ to }) => to === 'user'));
  for (const { askedIn } of held) {
    const waiting = open.find(({ id }) => id === askedIn?.answering);
    if (waiting && isUnanswered(waiting)) held.add(waiting);
  }
  return held;
}
