import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';

const stepName = z.enum(['asked', 'received', 'answered', 'returned']);

const stepSchema = z.object({
  name: stepName,
  ok: z.boolean(),
  /** Milliseconds from the start of the trip. */
  afterMs: z.number().optional(),
  /** The record from the process that proves it. */
  evidence: z.string().optional(),
});

const verificationSchema = z.object({
  id: z.string(),
  at: z.number(),
  from: z.string(),
  to: z.string(),
  /** Whether the scripted model stood in for the real one. */
  rehearsal: z.boolean(),
  running: z.boolean(),
  ok: z.boolean(),
  steps: z.array(stepSchema),
  /** The receiver's answer, verbatim. */
  answer: z.string().optional(),
  failure: z.object({ step: stepName, cause: z.string(), fix: z.string() }).optional(),
});

export type StepName = z.output<typeof stepName>;
export type Step = z.output<typeof stepSchema>;
/** One round trip, under way or finished. */
export type Verification = z.output<typeof verificationSchema>;

const storeSchema = z.object({ trips: z.array(verificationSchema).default([]) });

/** The latest finished trip of each pair of desks, newest first. */
export function verificationStore(state: string): Store<typeof storeSchema> {
  return new Store(path.join(state, 'verifications.json'), storeSchema);
}
