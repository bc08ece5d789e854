import * as z from 'zod';
import type { Verification } from '../../../core/exchange/verification';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';

const tripsSchema = z.object({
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

export interface VerifyState {
  desks: string[];
  trips: Verification[];
  progress?: Progress;
  /** Whether this whole window is a rehearsal. */
  rehearsal: boolean;
}

export const verifyPage = page({
  name: 'verify',
  params: z.object({}),
  state: returns<VerifyState>(),
  requests: {
    run: { input: tripsSchema },
    stop: { input: z.object({}), readOnly: true },
  },
});
