import * as z from 'zod';

export const chargeSchema = z.object({
  desk: z.string(),
  /** The work in hand, such as `ticket:ID` or `job:NAME`. */
  subject: z.string().optional(),
  /** Slightly negative where it corrects a rounded reading. */
  usd: z.number(),
  /** Whether it is billed by use. On a subscription the figure is notional. */
  metered: z.boolean(),
});

export type Charge = z.output<typeof chargeSchema>;
