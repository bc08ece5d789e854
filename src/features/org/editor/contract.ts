import * as z from 'zod';
import type { DeskState } from '../../../core/desk/status';
import type { Verification } from '../../../core/exchange/verification';
import { returns } from '../../../core/operation';
import type { Matrix } from '../matrix';
import type { DeskFields } from '../../../core/team/definition';
import { page } from '../../../editor/pages/contract';

export interface ShownSeat {
  name: string;
  role: DeskFields['role'];
  project?: string;
  state: DeskState;
  detail?: string;
  reports: ShownSeat[];
}

/** A question that has no answer yet. */
export interface OpenAsk {
  id: string;
  /** Absent where the user asks. */
  from?: string;
  to: string;
  question: string;
  at: number;
}

export interface TeamState {
  top: ShownSeat[];
  shared: ShownSeat[];
  asks: OpenAsk[];
  trips: Verification[];
  matrix: Matrix;
}

export const teamPage = page({
  name: 'team',
  params: z.object({}),
  state: returns<TeamState>(),
  requests: {
    editDesk: { input: z.object({ desk: z.string() }), readOnly: true },
    newDesk: { input: z.object({}) },
    verify: { input: z.object({}) },
    route: { input: z.object({}) },
  },
});
