import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

const line = z.string().trim().min(1).max(2000);
const lines = z.array(line).max(50);

export const updateSchema = z.object({
  done: lines.optional().describe('To close an open item, copy it word for word'),
  inProgress: lines.optional().describe('With the next step'),
  prohibitions: lines.optional().describe('What you were told never to do'),
  lessons: lines.optional(),
  replace: z
    .array(z.object({ old: z.string().min(1).max(20_000), new: z.string().max(20_000) }))
    .max(50)
    .optional()
    .describe('Corrections'),
});

/** A desk's change to its handoff. It says what is meant, so it still fits after other edits. */
export type Update = z.output<typeof updateSchema>;

const waitingSchema = z.object({
  updates: z.array(z.object({ desk: z.string(), update: updateSchema })).default([]),
});

/** Updates that could not be written yet, as while the user is typing in the file. */
export function waitingStore(folder: string): Store<typeof waitingSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-updates.json'), waitingSchema);
}

export function waitingUpdates(folder: string, desk: string): Update[] {
  const { updates } = waitingStore(folder).read();
  return updates.filter((each) => each.desk === desk).map(({ update }) => update);
}
