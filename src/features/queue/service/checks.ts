import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { signOfBreakage } from '../../sandbox';
import { runCheck, type Check } from '../check';
import type { Isolation } from '../isolation';
import type { CheckResult } from '../lifecycle';
import type { CheckVerdict } from '../machine/state';
import { StoredSet } from '../stored-set';
import { subjectOf, type Ticket } from '../ticket';
import { mayLeaveSandbox, permitCheck } from './permit';

/** Gets leave to run a ticket's check, runs it, and merges its worktree if it has one. It rejects if it is called off. */
export type CheckRunner = (
  ticket: Ticket,
  command: string | undefined,
  signal: AbortSignal,
) => Promise<CheckVerdict>;

export function checkRunner(office: Office, isolationOf: () => Isolation | undefined): CheckRunner {
  const approved = new StoredSet(office.state, 'approved-checks');
  const closing = new AbortController();
  let running = 0;
  office.lifetime.stayWhile(() => running > 0);
  office.lifetime.onClose(() => closing.abort(new Refusal(t('The office was closed.'))));

  /** A check that a desk sets off is one more of its commands, and can be undone with the rest. */
  const run = (ticket: Ticket, check: Check): Promise<CheckResult> => {
    const desk = office.roster
      .all()
      .find(({ work }) => work?.message.subject === subjectOf(ticket));
    if (!desk?.work) return runCheck(check);
    const by = { desk: desk.name, work: desk.work, folder: check.cwd };
    return changesIn(office).during(by, () => runCheck(check));
  };

  const runWhereItWorks = async (ticket: Ticket, check: Check): Promise<CheckResult> => {
    const result = await run(ticket, check);
    const sign = check.inSandbox && !result.passed && signOfBreakage(result.output);
    const leaves = sign && (await mayLeaveSandbox(office, ticket, check, sign));
    check.signal.throwIfAborted();
    return leaves ? run(ticket, { ...check, inSandbox: undefined }) : result;
  };

  return async (ticket, command, calledOff) => {
    const signal = AbortSignal.any([calledOff, closing.signal]);
    const isolation = isolationOf()?.has(ticket) ? isolationOf() : undefined;
    const folder = (await isolation?.prepare(ticket))?.folder;
    const permit =
      command === undefined
        ? undefined
        : await permitCheck(office, { ticket, command, approved, signal, folder });
    if (permit && 'refusal' in permit) return permit;
    const check =
      permit &&
      (() => runWhereItWorks(ticket, { ...permit, seconds: ticket.checkSeconds, signal }));
    running++;
    try {
      if (isolation) return await isolation.merge(ticket, check, signal);
      if (!check) throw new Refusal(t('{0} has no worktree.', ticket.id));
      return await check();
    } finally {
      running--;
    }
  };
}
