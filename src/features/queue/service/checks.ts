import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { runCheck } from '../check';
import type { CheckVerdict } from '../machine/state';
import { StoredSet } from '../stored-set';
import type { Ticket } from '../ticket';
import { permitCheck } from './permit';

/** Gets leave to run a ticket's check, and runs it. It rejects if it is called off. */
export type CheckRunner = (
  ticket: Ticket,
  command: string,
  signal: AbortSignal,
) => Promise<CheckVerdict>;

export function checkRunner(office: Office): CheckRunner {
  const approved = new StoredSet(office.state, 'approved-checks');
  const closing = new AbortController();
  let running = 0;
  office.lifetime.stayWhile(() => running > 0);
  office.lifetime.onClose(() => closing.abort(new Refusal(t('The office was closed.'))));

  return async (ticket, command, calledOff) => {
    const signal = AbortSignal.any([calledOff, closing.signal]);
    const permit = await permitCheck(office, { ticket, command, approved, signal });
    if ('refusal' in permit) return permit;
    running++;
    try {
      return await runCheck({ ...permit, seconds: ticket.checkSeconds, signal });
    } finally {
      running--;
    }
  };
}
