import * as z from 'zod';
import type { Verification } from '../../../core/exchange/verification';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';
import { tripsSchema, type Progress } from '../operations';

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
