import * as z from 'zod';
import { fileOperation, officeOperation, onlyUser, returns } from '../../core/operation';
import { computerName, syncModes, syncStore } from './setting';
import type { SyncStatus } from './status';

export const setSync = fileOperation({
  name: 'sync.set',
  description: "Say whether the team's work is committed and shared, and name this computer.",
  input: z.object({ mode: z.enum(syncModes).optional(), name: computerName.optional() }),
  callers: onlyUser,
  run: ({ mode, name }, { folder }) =>
    syncStore(folder).update((old) => ({ mode: mode ?? old.mode, name: name ?? old.name })),
});

export const syncNow = officeOperation({
  name: 'sync.now',
  description: "Send this computer's changes to the remote, and bring in those of the others.",
  input: z.object({}),
  callers: onlyUser,
  output: returns<SyncStatus>(),
});

export const takeOver = officeOperation({
  name: 'sync.takeOver',
  description: 'Run the team on this computer, in place of the one that runs it.',
  input: z.object({}),
  callers: onlyUser,
  output: returns<SyncStatus>(),
});
