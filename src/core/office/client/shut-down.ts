import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { Children, hasChildren } from '../../../base/children';
import { explained, hasCode, InputError, messageOf } from '../../../base/errors';
import { sweepLocks, tryLock } from '../../../base/lock';
import { isAlive, pidOf, signal, type ProcessMark } from '../../../base/process';
import { officeLock, stateFolder } from '../../../base/state';
import { closeOffice } from '../../desk/operations';
import { admit, type Caller } from '../../operation';
import { startedStore } from '../../team/started';
import { runningOffice } from './address';
import { connectOffice } from './connect';

/** Stops every desk and the office, also what a crashed office left, and returns once all are gone. */
export async function shutDown(folder: string, caller: Caller): Promise<void> {
  admit(closeOffice, {}, caller);
  const state = stateFolder(folder);
  while (existsSync(state)) {
    const office = runningOffice(state);
    if (office) await close(office, folder, caller);
    else if (await tidyUp(state)) return;
  }
}

async function close(mark: ProcessMark, folder: string, caller: Caller): Promise<void> {
  try {
    const office = await connectOffice(folder, caller);
    if (!office) return;
    // An office that ends before it can answer has closed all the same.
    await office.call(closeOffice, {}).catch(() => undefined);
    office.close();
  } catch (error) {
    // Its socket was made read-only along with the rest of private state.
    if (!hasCode(error, 'EACCES') || process.platform === 'win32') throw error;
    signal(pidOf(mark), 'SIGTERM');
  }
  for (let waited = 0; isAlive(mark) && waited < 5000; waited += 5) await delay(5);
}

/** Gives `false` if another office has opened meanwhile. With nothing to do, it writes nothing. */
async function tidyUp(state: string): Promise<boolean> {
  if (!hasChildren(state) && !existsSync(startedStore(state).file)) {
    sweepLocks();
    return true;
  }
  try {
    const lock = tryLock(officeLock(state));
    if ('holder' in lock) return false;
    try {
      await new Children(state).endLeftovers();
      startedStore(state).clear();
    } finally {
      lock.release();
    }
  } catch (error) {
    const cause = messageOf(explained(error, state));
    throw new InputError(
      t('The office is closed, but the team may start again with the next one. {0}', cause),
    );
  }
  sweepLocks();
  return true;
}
