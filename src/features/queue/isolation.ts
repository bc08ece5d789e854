import type { CheckResult } from './lifecycle';
import type { Card } from './ticket';

/** Where a ticket's work is done, if not in the desk's own folder. */
export interface Workplace {
  folder: string;
  /** What the desk is told of it. */
  note: string;
}

/** How a ticket's work came to the team's folder, or why it did not. */
export type MergeVerdict =
  | { merge: 'done'; report: string; check?: CheckResult }
  /** The desk can mend it, as it can a failed check. */
  | ({ merge: 'failed' } & CheckResult)
  /** Only the user can mend it. */
  | { merge: 'waits'; refusal: string };

/** What the queue asks of the feature that keeps tickets' work apart until it is finished. */
export interface Isolation {
  /** Whether the ticket has a worktree, so that finishing it means merging. */
  has(ticket: Card): boolean;
  /** Gets the ticket's worktree ready. Gives `undefined` at once where none is wanted. */
  prepare(ticket: Card): Promise<Workplace | undefined> | undefined;
  /** Runs `check` on the work together with all that was merged before, and merges if it passes. */
  merge(
    ticket: Card,
    check: (() => Promise<CheckResult>) | undefined,
    signal: AbortSignal,
  ): Promise<MergeVerdict | CheckResult>;
}
