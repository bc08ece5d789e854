import { stateFolder } from '../../../base/state';
import type { Credential } from '../../agent/credential';
import { startedStore } from '../../team/started';
import { runningOffice } from './address';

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
