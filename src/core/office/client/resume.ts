import { stateFolder } from '../../../base/state';
import type { Credential } from '../../agent/credential';
import { user } from '../../operation';
import { startedStore } from '../../team/started';
import { runningOffice } from './address';
import { connectOffice, openOffice } from './connect';
import { runtimeOf } from './runtime';

/**
 * What to do about a team that the user started and never stopped, if its office is gone. An office
 * spends on the account of whoever opens it, so one that is not known to be the same needs a yes.
 */
export function resumption(folder: string, own: Credential): 'nothing' | 'resume' | 'ask' {
  const state = stateFolder(folder);
  const { started, paidBy } = startedStore(state).read();
  if (!started || runningOffice(state)) return 'nothing';
  return paidBy === own ? 'resume' : 'ask';
}

/**
 * Closes a started team's office whose binary an update has removed, so that it can be resumed on the
 * new one: the scripts that it gives its desks name that binary. One that is busy is left alone.
 */
export async function makeWay(folder: string, own: Credential): Promise<void> {
  const { started, paidBy } = startedStore(stateFolder(folder)).read();
  if (!started || paidBy !== own || runtimeOf(folder) !== 'removed') return;
  const office = await connectOffice(folder, user);
  const isClosing = await office?.retire().finally(() => office.close());
  // This waits for as long as an office that is closing holds the lock.
  if (isClosing) (await connectOffice(folder, user))?.close();
}

/** Opens an office for a team that is not started, and so spends nothing. */
export async function openIdleOffice(
  folder: string,
  addedEnv?: Record<string, string>,
): Promise<void> {
  const state = stateFolder(folder);
  if (runningOffice(state) || startedStore(state).read().started) return;
  (await openOffice(folder, user, addedEnv)).close();
}
