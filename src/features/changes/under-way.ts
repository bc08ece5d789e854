import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';
import { headingSchema } from './change';

const activitySchema = z.object({
  change: headingSchema,
  /** The folders in which it may change files. */
  roots: z.array(z.string()),
  /** The real paths that it is known to write or remove. */
  paths: z.array(z.string()),
  /** Whether it can change only `paths`, as a file tool can. A command can change anything. */
  isExact: z.boolean(),
  /** Desks writes `paths` itself, on the work's behalf. Its other writes are in no change. */
  isByOffice: z.boolean().optional(),
  since: z.number(),
  /** `background`: nobody waits for it to end. `cut-off`: the office died while it ran. */
  state: z.enum(['running', 'background', 'cut-off']),
});

/** Something that may be changing files: a tool call, a background command, or an undo. */
export type Activity = z.output<typeof activitySchema>;

const schema = z.object({ activities: z.array(activitySchema).default([]) });

/** The activities of the moment. They are stored so that the next office can tell what they did. */
export function underWayStore(state: string): Store<typeof schema> {
  return new Store(path.join(state, 'changes', 'under-way.json'), schema);
}
