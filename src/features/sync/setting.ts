import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

export const syncModes = ['off', 'commit', 'push'] as const;
export type SyncMode = (typeof syncModes)[number];

export const computerName = z
  .string()
  .trim()
  .min(1)
  .max(40)
  .regex(/^\P{Cc}*$/u);

const settingSchema = z.object({
  mode: z.enum(syncModes).default('off'),
  /** What other computers call this one. */
  name: computerName.optional(),
});

/** Private, so that no file in a repository can turn on committing or pushing. */
export function syncStore(folder: string): Store<typeof settingSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-sync.json'), settingSchema);
}

export function isSharing(folder: string): boolean {
  return syncStore(folder).read().mode === 'push';
}
