import path from 'node:path';
import * as z from 'zod';
import { lockHolder } from '../../../base/lock';
import type { ProcessMark } from '../../../base/process';
import { officeLock } from '../../../base/state';
import { Store } from '../../../base/store';

const addressSchema = z.object({
  process: z.string().default(''),
  socket: z.string().default(''),
  token: z.string().default(''),
});

export type Address = z.output<typeof addressSchema>;

/** Where the office listens. Only its user can read this, and so only they can get in. */
export function addressStore(state: string): Store<typeof addressSchema> {
  return new Store(path.join(state, 'office.json'), addressSchema);
}

export function runningOffice(state: string): ProcessMark | undefined {
  return lockHolder(officeLock(state));
}
