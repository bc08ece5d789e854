import * as z from 'zod';
import { officeOperation, onlyUser, returns, topic } from '../../core/operation';

export const tripsSchema = z.object({
  /** Without a pair, the whole team is verified as a ring. */
  pair: z.object({ from: z.string(), to: z.string() }).optional(),
  rehearse: z.boolean(),
});

export type Trips = z.output<typeof tripsSchema>;

/** How far the user's latest run has come. */
export interface Progress extends Trips {
  total: number;
  proved: number;
  failed: number;
  running: boolean;
}

export const progressTopic = topic<Progress>('verify.progress');

export const runTrips = officeOperation({
  name: 'verify.run',
  description:
    'Verify one pair of desks, or the whole team as a ring, in place of any earlier run.',
  input: tripsSchema,
  callers: onlyUser,
  output: returns<Progress>(),
});

export const stopTrips = officeOperation({
  name: 'verify.stop',
  description: 'Stop the run of round trips that is under way.',
  input: z.object({}),
  callers: onlyUser,
});
