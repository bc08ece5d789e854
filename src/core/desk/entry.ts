import * as z from 'zod';
import { isRecord } from '../../base/validate';

const originSchema = z.object({
  /** The conversation's key. Entries of release 0.1.0 have none. */
  conversation: z.string().optional(),
  /** The id of the piece of work, unless it came between two. */
  work: z.string().optional(),
  /** What that work was for, such as `ticket:ID`. */
  subject: z.string().optional(),
});

/** Where an entry belongs. */
export type Origin = z.output<typeof originSchema>;

const base = { id: z.string(), at: z.number(), ...originSchema.shape };

const cardSchema = z.object({
  kind: z.enum([
    'ticket',
    'ticket-resumed',
    'ticket-unfinished',
    'ticket-amended',
    'tickets-ended',
    'check-failed',
    'routing',
    'handoff',
    'compaction',
    'limit-lifted',
    'gate-review',
    'push-approved',
    'job',
    'delegation',
    'round-trip',
  ]),
  /** What it is about. `text` is Markdown, `action` is shown as it is, and `ticket` and `file` are paths. */
  items: z
    .array(
      z
        .object({
          title: z.string(),
          text: z.string(),
          doneWhen: z.string(),
          action: z.string(),
          ticket: z.string(),
          file: z.string(),
        })
        .partial(),
    )
    .optional(),
});

/** What the user is shown of a message whose text is written for the model. */
export type MessageCard = z.output<typeof cardSchema>;

const recalledSchema = z.object({ text: z.string(), day: z.string().optional(), file: z.string() });

/** A passage from a desk's past that it was given with a message. */
export type Recalled = z.output<typeof recalledSchema>;

const currentSchema = z.discriminatedUnion('kind', [
  /** A message to the desk. `from` is a desk's name, `user`, `session` or `office`. */
  z.object({
    ...base,
    kind: z.literal('message'),
    from: z.string(),
    text: z.string(),
    card: cardSchema.optional(),
    recalled: z.array(recalledSchema).optional(),
  }),
  /** The desk's own words, in Markdown. While it streams, the same id comes again with more text. */
  z.object({ ...base, kind: z.literal('text'), text: z.string() }),
  /** A tool call. The same id comes again with the result. Long inputs and results are cut short. */
  z.object({
    ...base,
    kind: z.literal('tool'),
    callId: z.string().optional(),
    tool: z.string(),
    summary: z.string(),
    input: z.string(),
    bySubagent: z.boolean(),
    /** What the user said, by the text of each question that the call put to them. */
    answers: z.record(z.string(), z.string()).optional(),
    result: z.object({ text: z.string(), isError: z.boolean() }).optional(),
  }),
  /** Something that happened to the conversation, such as a fresh start or a failure. */
  z.object({ ...base, kind: z.literal('notice'), text: z.string(), isError: z.boolean() }),
]);

/** Release 0.1.0 stored `card: { kind }` as `gist: { occasion }`. */
function migrate(stored: unknown): unknown {
  if (!isRecord(stored) || !isRecord(stored.gist)) return stored;
  return { ...stored, card: { ...stored.gist, kind: stored.gist.occasion } };
}

export const entrySchema = z.preprocess(migrate, currentSchema);

/** One item on a desk's conversation page. A later entry replaces an earlier one with its id. */
export type Entry = z.output<typeof entrySchema>;
