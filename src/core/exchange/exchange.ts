import * as z from 'zod';

export const exchangeSchema = z.object({
  id: z.string(),
  /** A desk's name, `user` or `session`. */
  from: z.string(),
  /** Whether `from` is a desk, since a desk may be named "user". */
  fromDesk: z.boolean(),
  to: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  /**
   * queued: stored. delivered: the receiver's process took it. answered: the answer is stored.
   * returned: the asker has the answer. failed: `reason` says why there is none.
   */
  state: z.enum(['queued', 'delivered', 'answered', 'returned', 'failed']),
  reason: z.string().optional(),
  /** Whether it failed because the user stopped the desk or the office, and nothing went wrong. */
  stopped: z.boolean().optional(),
  /** Whether someone expects an answer (`ask`), as against handing over work (`send`). */
  awaited: z.boolean(),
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

/** How a wait for an answer ended. A pending answer arrives later, as a message. */
export type AskResult = { id: string; to: string } & (
  | { status: 'answered'; answer: string }
  | { status: 'pending'; reason: string }
  | { status: 'failed'; reason: string }
);
