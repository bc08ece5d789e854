import * as z from 'zod';

export const serverSchema = z.object({
  name: z.string(),
  /** `withheld`: it needs a variable that only other desks get. */
  state: z.enum(['starting', 'connected', 'failed', 'needs-sign-in', 'off', 'withheld']),
  error: z.string().optional(),
  /** The variables that its settings use and that have no value. */
  unset: z.array(z.string()),
  /** Whether the desk's own definition brings it. */
  isOwn: z.boolean(),
  /** The JSON file that sets it up, and the keys that lead to it there. */
  source: z.object({ file: z.string(), keys: z.array(z.string()) }).optional(),
});

/** One of the user's MCP servers, as one process has it. */
export type Server = z.output<typeof serverSchema>;
