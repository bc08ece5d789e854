import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { runCheck } from '../check';
import type { CheckVerdict } from '../machine/state';
import { StoredSet } from '../stored-set';
import { subjectOf, type Ticket } from '../ticket';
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
      const run = (): Promise<CheckVerdict> =>
        runCheck({ ...permit, seconds: ticket.checkSeconds, signal });
      // A check that a desk sets off is one more of its commands, and can be undone with the rest.
      const desk = office.roster
        .all()
        .find(({ work }) => work?.message.subject === subjectOf(ticket));
      if (!desk?.work) return await run();
      return await changesIn(office).during(
        { desk: desk.name, work: desk.work, folder: permit.cwd },
        run,
      );
    } finally {
      running--;
    }
  };
}
