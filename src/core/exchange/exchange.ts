import * as z from 'zod';

export const exchangeSchema = z.object({
  id: z.string(),
  /** A desk's name, `user` or `session`. */
  from: z.string(),
  /** Whether `from` is a desk, since a desk may be named "session". */
  fromDesk: z.boolean(),
  /** A desk's name, or `user`. */
  to: z.string(),
  question: z.string(),
  /** The answers that the user is offered. */
  choices: z.array(z.string()).optional(),
  answer: z.string().nullable(),
  /**
   * queued: stored. delivered: the receiver's process took it. answered: the answer is stored.
   * returned: the asker has the answer. failed: `reason` says why there is none.
   */
  state: z.enum(['queued', 'delivered', 'answered', 'returned', 'failed']),
  reason: z.string().optional(),
  /** Whether it failed because the user stopped the desk or the office, and nothing went wrong. */
  stopped: z.boolean().optional(),
  /** Whether the user took it back before it was delivered. */
  isWithdrawn: z.boolean().optional(),
  /** Whether someone expects an answer (`ask`), as against handing over work (`send`). */
  awaited: z.boolean(),
  /** Whether the receiver reads it before its next step, within the work that it is on. */
  isUrgent: z.boolean().optional(),
  /** When each step happened, in epoch milliseconds. */
  at: z.object({
    queued: z.number(),
    delivered: z.number().optional(),
    answered: z.number().optional(),
    returned: z.number().optional(),
    failed: z.number().optional(),
  }),
  /** The piece of work that led to it, such as `ticket:ID`, handed down through further asks. */
  subject: z.string().optional(),
  /** The asker's work, so that the answer finds it even after a restart. */
  askedIn: z
    .object({
      work: z.string(),
      kind: z.enum(['question', 'task', 'chore']),
      conversation: z.string().optional(),
      isOneOff: z.boolean().optional(),
      /** The exchange that this work is to answer. */
      answering: z.string().optional(),
    })
    .optional(),
  /** Present on the outcome of a delegation, with its result or else its request, if that is left. */
  delegation: z.object({ file: z.string().optional() }).optional(),
  /** The tool calls by which it was asked and answered, where a conversation shows it. */
  askCallId: z.string().optional(),
  replyCallId: z.string().optional(),
  /** The exchange that took its place after a retry. */
  retriedAs: z.string().optional(),
});

/** One question, its answer, and when each step happened. */
export type Exchange = z.output<typeof exchangeSchema>;

export function isUnanswered({ state }: Exchange): boolean {
  return state === 'queued' || state === 'delivered';
}

/** How a wait for an answer ended. A pending answer arrives later, as a message. */
export type AskResult = { id: string; to: string } & (
  | { status: 'answered'; answer: string }
  | { status: 'pending'; reason: string }
  | { status: 'failed'; reason: string }
);
