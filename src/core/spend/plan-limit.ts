import * as z from 'zod';

/** One of a subscription's limits. It counts all that the account uses, not only the desks. */
export const planLimitSchema = z.object({
  period: z.enum(['five-hours', 'week']),
  /** The family of models that it is for, if not for all. */
  model: z.string().optional(),
  /** The share of it that is used, from 0 to 1 and beyond. */
  used: z.number(),
  resetsAt: z.number(),
});

export type PlanLimit = z.output<typeof planLimitSchema>;
