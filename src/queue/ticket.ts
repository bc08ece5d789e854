import type { Priority } from './vocabulary';

/**
 * What stands behind a "done". verified: its check passed. pending: it was marked done by hand and
 * its check has yet to run. unverified: someone said so.
 */
export type Proof = 'verified' | 'pending' | 'unverified';

/** A ticket without its text. Times are in epoch milliseconds. */
export interface Card {
  id: string;
  title: string;
  /** One of `statuses`; an unknown one as it is written; or `broken`, with a `problem`. */
  status: string;
  owner: string | null;
  /** Relative to the workspace folder. Unlike the id, it is always unique. */
  file: string;
  priority: Priority;
  blockedBy: string[];
  labels: string[];
  doneWhen?: string;
  check?: string;
  blockedReason?: string;
  /** Who must act before a blocked ticket can go on: `user`, or anyone's name. */
  waitingOn?: string;
  checkFailures?: number;
  /** Absent on a ticket that Desks had no part in finishing. */
  proof?: Proof;
  /** Who added it. */
  by?: string;
  created?: number;
  /** When it was last claimed. */
  started?: number;
  finished?: number;
  updated?: number;
  /** It lies in a folder such as `archive` or `drafts`, so it never starts by itself. */
  parked?: true;
  /** Why the file cannot be read, with its line. */
  problem?: string;
}

export interface Ticket extends Card {
  body: string;
  /** The status as the file or its folder spells it. */
  statusWord?: string;
}

/** The owner, or `waitingOn`, that means the person who runs the team. */
export const theUser = 'user';

export function cardOf(ticket: Ticket): Card {
  const card: Partial<Ticket> & Card = { ...ticket };
  delete card.statusWord;
  delete card.body;
  return card;
}

/** What two spellings of one id share: `#007` and `7`, `TASK-1` and `task-1`. */
export function idKey(id: string): string {
  return id
    .normalize()
    .toLowerCase()
    .replace(/^#?(?:0+(?=\d))?/, '');
}

/** How exchanges and the ledger name the work on a ticket. */
export function subjectOf({ id }: { id: string }): string {
  return `ticket:${id}`;
}
