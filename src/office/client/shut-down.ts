import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { Children } from '../../files/children';
import { sweepLocks, tryLock } from '../../files/lock';
import { isAlive } from '../../files/process';
import { officeLock, stateFolder } from '../../files/state';
import { closeOffice } from '../../operations/desks';
import { admit, type Caller } from '../../operations/operation';
import { startedStore } from '../../team/started';
import { connectOffice } from './connect';

/** Stops every desk and the office, also what a crashed office left, and returns once all are gone. */
export async function shutDown(folder: string, caller: Caller): Promise<void> {
  admit(closeOffice, {}, caller);
  const state = stateFolder(folder);
  while (existsSync(state)) {
    const lock = tryLock(officeLock(state));
    if ('release' in lock) {
      try {
        await new Children(state).endLeftovers();
        startedStore(state).clear();
      } finally {
        lock.release();
      }
      sweepLocks();
      return;
    }
    const office = await connectOffice(folder, caller);
    // An office that ends before it can answer has closed all the same.
    await office?.call(closeOffice, {}).catch(() => undefined);
    office?.close();
    for (let waited = 0; office && isAlive(lock.holder) && waited < 5000; waited += 5)
      await delay(5);
  }
}
