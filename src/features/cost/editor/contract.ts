import * as z from 'zod';
import type { Spend } from '../../../core/spend/spend';
import type { CostToday } from '../today';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';

export interface CostState {
  today: CostToday;
  /** The length of the period that `spend` covers. */
  days: number;
  spend: Spend;
  /** By ticket id. */
  titles: Record<string, string>;
}

export const costPage = page({
  name: 'cost',
  params: z.object({}),
  state: returns<CostState>(),
  requests: {
    showDays: { input: z.object({ days: z.int().min(1).max(366) }), readOnly: true },
    raise: { input: z.object({ desk: z.string().optional() }) },
    editCap: { input: z.object({ desk: z.string().optional() }) },
  },
});
