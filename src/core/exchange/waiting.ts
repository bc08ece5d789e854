import { t } from '@vscode/l10n';
import type { Exchange } from './exchange';

/** What exchanges need to know of desks to tell whether a wait can end. */
export interface Availability {
  /** Why the desk will not work for a while: a limit, a cap, a terminal. */
  whyHeld(desk: string): string | undefined;
  /** Whether it cannot wake until a desk that is itself waiting gives up its place. */
  cannotWake(desk: string): boolean;
  hasQueued(desk: string): boolean;
  /** Whether it has a message to read before its next step. */
  isSteered(desk: string): boolean;
}

type Question = Pick<Exchange, 'from' | 'fromDesk' | 'to'>;

/**
 * Why the asker should stop waiting for now, if it should. A desk that waits takes no messages and keeps
 * its place among the awake, so it must not wait for something that needs either.
 */
export function reasonToStopWaiting(
  question: Question,
  unanswered: readonly Question[],
  desks: Availability,
): string | undefined {
  const held = desks.whyHeld(question.to);
  if (held !== undefined || !question.fromDesk) return held;

  if (desks.isSteered(question.from)) return t('A new message comes first.');

  const needed = new Set([question.to]);
  for (const desk of needed) {
    for (const { from, fromDesk, to } of unanswered) if (fromDesk && from === desk) needed.add(to);
  }
  if (needed.has(question.from) && desks.hasQueued(question.from)) {
    return t('{0} is waiting for {1} in turn.', question.to, question.from);
  }
  if ([...needed].some((desk) => desks.cannotWake(desk))) {
    return t('Too many desks are awake for {0} to answer now.', question.to);
  }
  return undefined;
}
