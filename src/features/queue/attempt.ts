import type { Card } from './ticket';

/** How a desk's work on a message ended. */
export type Ending = 'answered' | 'failed' | 'stopped' | 'closed';

/** What has been tried so far with a ticket in a desk's hands. */
export interface Attempt {
  isReminded: boolean;
  isResumed: boolean;
  checkFailures: number;
}

export type NextStep =
  { step: 'remind' | 'resume'; attempt: Attempt } | { step: 'leave' | 'release' | 'hand to user' };

export function firstAttempt({ checkFailures = 0 }: Card): Attempt {
  return { isReminded: false, isResumed: false, checkFailures };
}

/** What follows a turn. `ticket` is as it is now, or `undefined` if it is no longer the desk's to do. */
export function afterTurn(ticket: Card | undefined, ending: Ending, attempt: Attempt): NextStep {
  // A closed office leaves the claim, and the next one resumes it.
  if (!ticket || ending === 'closed') return { step: 'leave' };
  if (ending === 'stopped') return { step: 'release' };
  if (ending === 'failed') {
    if (attempt.isResumed) return { step: 'release' };
    return { step: 'resume', attempt: { ...attempt, isResumed: true } };
  }
  // A failed check is news to a desk that marked the file done by hand.
  const checkFailures = Math.max(ticket.checkFailures ?? 0, attempt.checkFailures);
  if (attempt.isReminded && checkFailures === attempt.checkFailures)
    return { step: 'hand to user' };
  return { step: 'remind', attempt: { ...attempt, isReminded: true, checkFailures } };
}
