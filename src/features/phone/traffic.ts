import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { outgoingSchema } from './message';

const cardSchema = z.object({
  id: z.string(),
  need: z.string(),
  /** A hash of the request, its input and all that is shown of it. */
  seal: z.string(),
  /** What its buttons carry. It is replaced when the seal changes, and when one is pressed. */
  nonce: z.string(),
  parts: outgoingSchema.shape.parts,
  /** The answers so far, where several questions are asked one after another. */
  answers: z.record(z.string(), z.string()),
  /** fresh: not yet sent. listed: named among a burst. open: the user is to have it whole. */
  state: z.enum(['fresh', 'listed', 'open']),
  /** Its message, and the nonce that the phone has for it. */
  message: z.string().optional(),
  shown: z.string().optional(),
  /** What was chosen on the phone. */
  chosen: z.string().optional(),
});

const queuedSchema = outgoingSchema.extend({
  /** Whom a reply to it goes to. */
  desk: z.string().optional(),
  /** The message whose place it takes. */
  replaces: z.string().optional(),
});

const sentSchema = z.object({
  id: z.string(),
  desk: z.string().optional(),
  /** How it begins, on one line. */
  start: z.string(),
});

const trafficSchema = z.object({
  outbox: z.array(queuedSchema).default([]),
  cards: z.array(cardSchema).default([]),
  /** The latest messages, for the replies to them. */
  sent: z.array(sentSchema).default([]),
  /** The desks that the user last wrote to from the phone, and when. */
  talking: z.record(z.string(), z.number()).default({}),
  /** The keys of the news that has been told. There are none before the pairing. */
  told: z.array(z.string()).optional(),
  digestDay: z.string().optional(),
  /** The letter that was being handed to a desk, in case the office dies just then. */
  handing: z.string().optional(),
});

export type Card = z.output<typeof cardSchema>;
export type Queued = z.output<typeof queuedSchema>;
/** What one folder has told the phone, and has yet to. All of its text is masked. */
export type Traffic = z.output<typeof trafficSchema>;

export function trafficStore(folder: string): Store<typeof trafficSchema> {
  return new Store(path.join(stateFolder(folder), 'phone-traffic.json'), trafficSchema);
}
