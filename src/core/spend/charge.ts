import * as z from 'zod';

/** What a model has read: all of it, and the part that came from its cache. */
const inputSchema = z.object({ tokens: z.number(), cached: z.number() });
export type InputTokens = z.output<typeof inputSchema>;

export const chargeSchema = z.object({
  desk: z.string(),
  /** The work in hand, such as `ticket:ID` or `job:NAME`. */
  subject: z.string().optional(),
  /** Slightly negative where it corrects a rounded reading. */
  usd: z.number(),
  /** Whether it is billed by use. On a subscription the figure is notional. */
  metered: z.boolean(),
  input: inputSchema.optional(),
});

export type Charge = z.output<typeof chargeSchema>;
