import path from 'node:path';
import * as z from 'zod';
import { entriesIn } from '../../../base/folders';
import { stampOf } from '../../../base/known-edits';
import { statsOf } from '../../../base/paths';
import { stateFolder } from '../../../base/state';
import { Store } from '../../../base/store';

/* An office runs on the binary of whatever opened it. That may be the editor's, which updates replace. */

const runtimeSchema = z.object({
  folder: z.string().default(''),
  binary: z.string().default(''),
  stamp: z.string().default(''),
});

function runtimeStore(state: string): Store<typeof runtimeSchema> {
  return new Store(path.join(state, 'runtime.json'), runtimeSchema);
}

export function noteRuntime(folder: string, binary = process.execPath): void {
  try {
    runtimeStore(stateFolder(folder)).write({ folder, binary, stamp: stampOf(statsOf(binary)) });
  } catch (error) {
    // An office opens on a full disk too.
    console.error(error);
  }
}

/** What has become of the binary that the folder's latest office ran on. */
export function runtimeOf(folder: string): 'kept' | 'replaced' | 'removed' {
  const { binary, stamp } = runtimeStore(stateFolder(folder)).read();
  if (!binary) return 'kept';
  const stats = statsOf(binary);
  if (!stats) return 'removed';
  return stampOf(stats) === stamp ? 'kept' : 'replaced';
}

/** The folders whose latest office ran on a binary that has been updated since. */
export function foldersUpdated(): string[] {
  const states = path.dirname(stateFolder('.'));
  return entriesIn(states)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => runtimeStore(path.join(states, name)).read().folder)
    .filter((folder) => folder && statsOf(folder) && runtimeOf(folder) !== 'kept');
}
