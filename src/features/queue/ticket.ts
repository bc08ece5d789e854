import type { Day } from '../../base/day';
import { caseless } from '../../base/unicode';
import type { Priority } from './vocabulary';

/**
 * What stands behind a "done". verified: its check passed, as its seal shows. pending: it was marked
 * done by hand and its check has yet to run. unverified: someone said so. undone: its check passed,
 * but an undo has changed its files since.
 */
export type Proof = 'verified' | 'pending' | 'unverified' | 'undone';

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
  /** Its place among the tickets of its priority, lowest first. Those without one follow, by age. */
  order?: number;
  blockedBy: string[];
  labels: string[];
  /** The id of the goal that it is part of. */
  parent?: string;
  /** The last day on which it is on time. */
  due?: Day;
  /** A due date that is no one day, as it is written. */
  unclearDue?: string;
  /** Nobody works on it, or on any ticket below it, until it is resumed. */
  paused?: true;
  /** The user may still be writing it, so it does not begin before this time. */
  heldUntil?: number;
  /** What came of it, in the words of whoever finished it. */
  summary?: string;
  doneWhen?: string;
  check?: string;
  checkSeconds?: number;
  blockedReason?: string;
  /** Who must act before a blocked ticket can go on: `user`, or anyone's name. */
  waitingOn?: string;
  /**
   * What ends a block that Desks put on it: an `owner`, or `trust` in the folder.
   * One that the user put on themselves lasts until it is `resumed`.
   */
  blockedUntil?: string;
  /** Stands for the computer on which it is being worked on. */
  claimedOn?: string;
  checkFailures?: number;
  /** Absent on a ticket that Desks had no part in finishing. */
  proof?: Proof;
  /** It is done, but an undo has changed its files, or those of its parts, since. */
  undone?: true;
  /** Who added it. */
  by?: string;
  created?: number;
  /** When it was last claimed. */
  started?: number;
  finished?: number;
  updated?: number;
  /** It is still empty, or lies in a folder such as `archive`, so it never starts by itself. */
  parked?: true;
  /** Why the file cannot be read, with its line. */
  problem?: string;
}

/** Why a ticket cannot go on, and on whom it waits. */
export interface Block {
  why: string;
  on: string[];
  /** It waits only because it, or its goal, was paused. */
  isPause?: true;
  /** Nothing is wrong: it follows tickets that are still to be done. */
  waitsItsTurn?: true;
}

/** How far a goal has come: its children that are done, of those that were not dropped. */
export interface Progress {
  done: number;
  total: number;
}

/** A ticket as lists show it. One with `progress` is a goal. */
export type Row = Card & {
  block?: Block;
  progress?: Progress;
  /** What its desk has asked the user, and waits to hear. */
  question?: string;
  /** A desk has just added it for the team, which is not started. */
  waitsForStart?: boolean;
  /** In the editor, it is in progress on another computer. */
  isElsewhere?: true;
  /** In the editor, what a goal has cost with all below it. */
  costUsd?: number;
};

export interface Ticket extends Card {
  body: string;
  /** The status as the file or its folder spells it. */
  statusWord?: string;
}

/** The owner, or `waitingOn`, that means the person who runs the team. */
export const theUser = 'user';

/** The `tool` of a need that only points at a ticket, which a report lists anyway. */
export const ticketNotice = 'queue';

export function rowOf(ticket: Card & Partial<Ticket>, block?: Block): Row {
  if (ticket.body === undefined) return block ? { ...ticket, block } : ticket;
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  const { body, statusWord, ...card } = ticket;
  return block ? { ...card, block } : card;
}

export function isHeld({ status, owner, heldUntil = 0 }: Card, now: number): boolean {
  return status === 'open' && owner !== theUser && heldUntil > now;
}

/** The `heldUntil` of a ticket with unsaved text, which only its writer lets go. */
export const never = Date.UTC(9999, 0);

export function isHeldForGood(ticket: Card): boolean {
  return isHeld(ticket, never - 1);
}

/** What two spellings of one id share: `#007` and `7`, `TASK-1` and `task-1`. */
export function idKey(id: string): string {
  const key = caseless(id);
  return key.startsWith('#') || key.startsWith('0') ? key.replace(/^#?(?:0+(?=\d))?/, '') : key;
}

/** How exchanges and the ledger name the work on a ticket. */
export function subjectOf({ id }: { id: string }): string {
  return `ticket:${id}`;
}

/** The id that `subjectOf` has put in a subject, or `undefined` if that is not a ticket's. */
export function ticketIdIn(subject: string | undefined): string | undefined {
  return /^ticket:(.+)/s.exec(subject ?? '')?.[1];
}

/** Tells tickets apart even where ids repeat, and stays the same when a file changes folder. */
export function identityOf({ id, file }: Card): string {
  return `${id}/${file.slice(file.lastIndexOf('/') + 1)}`;
}
