import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

const settingsSchema = z.object({
  isOff: z.boolean().default(false),
  /** The repository's sandbox settings that the user has approved, word for word. */
  approvedWidenings: z.array(z.string()).default([]),
});

/** The user's choices about a folder's sandbox. They are private, so no file in the repository can make them. */
export function sandboxStore(folder: string): Store<typeof settingsSchema> {
  return new Store(path.join(stateFolder(folder), 'sandbox.json'), settingsSchema);
}
