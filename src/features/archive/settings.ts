import path from 'node:path';
import * as z from 'zod';
import { desksHome, isRehearsal, stateFolder } from '../../base/state';
import { Store } from '../../base/store';

/** Whose transcripts are kept: none, those of each folder that Desks works in, or every project's. */
export const keeps = ['off', 'folder', 'everywhere'] as const;

const userSchema = z.object({ keep: z.enum(keeps).default('folder') });
const folderSchema = z.object({
  /** Whether desks may also search the user's own sessions in the folder. */
  desksSeeSessions: z.boolean().default(false),
});

export type ArchiveSettings = z.output<typeof userSchema> & z.output<typeof folderSchema>;

/** One archive serves all of a user's folders. A rehearsal has its own. */
export function archiveRoot(folder: string): string {
  return path.join(isRehearsal() ? stateFolder(folder) : desksHome(), 'archive');
}

export function archiveSettings(folder: string): ArchiveSettings {
  return { ...userStore(folder).read(), ...folderStore(folder).read() };
}

export async function changeArchiveSettings(
  folder: string,
  { keep, desksSeeSessions }: Partial<ArchiveSettings>,
): Promise<void> {
  if (keep !== undefined) await userStore(folder).update(() => ({ keep }));
  if (desksSeeSessions !== undefined)
    await folderStore(folder).update(() => ({ desksSeeSessions }));
}

// Both are private state, so that no file in a repository can widen what is kept or seen.

function userStore(folder: string): Store<typeof userSchema> {
  return new Store(`${archiveRoot(folder)}.json`, userSchema);
}

function folderStore(folder: string): Store<typeof folderSchema> {
  return new Store(path.join(stateFolder(folder), 'archive-access.json'), folderSchema);
}
