import * as z from 'zod';
import type { Card } from '../ticket';

/*
 * A ticket's file says what is wanted, but git can take a file back or bring one from another
 * computer. The record is what this computer has seen happen, to hold the file against.
 */

export const recordSchema = z.object({
  /** The latest `started` that its file has had. */
  started: z.number().optional(),
  /** Whether the work that began then has ended. */
  isOver: z.boolean().optional(),
  /** It waits for the user's word: it was moved out of Doing, or desks are adding too many. */
  pause: z.enum(['taken-back', 'runaway']).optional(),
  /** How many tickets, each added during work on the last, led to it. */
  depth: z.number().optional(),
});

export type TicketRecord = z.output<typeof recordSchema>;

/** Why a ticket that looks ready, or begun, does not start until the user says so. */
export type Wait = 'claimed-elsewhere' | 'went-back' | NonNullable<TicketRecord['pause']>;

export function waitOf(ticket: Card, record: TicketRecord, computer: string): Wait | undefined {
  const { status, claimedOn, started = 0 } = ticket;
  const { started: latest = 0, isOver, pause } = record;
  if (status !== 'doing') return started < latest ? 'went-back' : pause;
  if (claimedOn === undefined ? started > latest : claimedOn !== computer) {
    return 'claimed-elsewhere';
  }
  // Desks takes `claimed_on` off when work ends, so without it someone has typed `doing` since.
  const isTypedSince = started === latest && claimedOn === undefined;
  return isOver && started <= latest && !isTypedSince ? 'went-back' : undefined;
}

/** The record once the file has been seen like this. An earlier version teaches it nothing. */
export function recordAfter(record: TicketRecord, ticket: Card, computer: string): TicketRecord {
  const { started, status, claimedOn } = ticket;
  if (started === undefined || started < (record.started ?? 0)) return record;
  if (status !== 'doing') return { ...record, started, isOver: true };
  const isNewClaim = claimedOn === computer && started !== record.started;
  return isNewClaim ? { ...record, started, isOver: false, pause: undefined } : record;
}
