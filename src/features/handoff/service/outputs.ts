import path from 'node:path';
import * as z from 'zod';
import { statsOf } from '../../../base/paths';
import { stateFolder } from '../../../base/state';
import { Store } from '../../../base/store';

const outputSchema = z.object({
  file: z.string(),
  desk: z.string(),
  /** How the desk left it. */
  stamp: z.string(),
  /** Whether its work ended well. What a stopped desk left is committed only if a desk takes it up. */
  isDue: z.boolean(),
});
const outputsSchema = z.object({ outputs: z.array(outputSchema).default([]) });

/** An uncommitted file whose changes are all a desk's. */
export type Output = z.output<typeof outputSchema>;

/** What sync has yet to commit. It is stored, since a failed sync may be retried after a restart. */
export function outputsStore(folder: string): Store<typeof outputsSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-outputs.json'), outputsSchema);
}

/** Differs once a file has been written, made or removed. */
export function stampOf(file: string): string {
  const stats = statsOf(file) ?? statsOf(file.normalize('NFD'));
  return stats ? `${stats.mtimeMs} ${stats.size}` : 'gone';
}

export function isAsLeft({ file, stamp }: Output): boolean {
  return stampOf(file) === stamp;
}
