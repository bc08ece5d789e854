import * as z from 'zod';
import { fileOperation, onlyUser } from '../../core/operation';
import { syncModes, syncStore } from './setting';

export const setSync = fileOperation({
  name: 'sync.set',
  description:
    "Say whether a desk's handoff and output are committed, and pushed, when it finishes.",
  input: z.object({ mode: z.enum(syncModes) }),
  callers: onlyUser,
  run: (setting, { folder }) => syncStore(folder).update(() => setting),
});
