import { ownMark } from '../../base/process';
import { Monitors } from './monitors';
import { currentOutcome, type Outcome } from './outcome';
import { Records, type Delegation } from './records';

/**
 * Waits in this process until a delegation has an outcome, or its wait is cancelled. Nobody else
 * is told of that outcome. One that is already known is given at once.
 */
export async function waitFor(folder: string, known: Delegation): Promise<Outcome> {
  const records = new Records(folder);
  const { file } = known;
  const waiter = ownMark();
  const outcomeNow = (): Outcome => currentOutcome(folder, records.get(file) ?? known);
  await records.update(file, (current = known) =>
    current.reported || current.waiter === waiter ? current : { ...current, waiter },
  );

  return new Promise((resolve, reject) => {
    const end = (outcome: Outcome): void => {
      // By then the request and its record say so too.
      resolve(monitors.close().then(() => outcome));
    };
    const monitors = new Monitors(folder, {
      only: file,
      reportsOn: () => true,
      report: end,
      changed([open]) {
        if (!open || open.delegation.reported === open.outcome.status) end(outcomeNow());
        else if (known.monitor && !open.delegation.monitor && open.outcome.status === 'pending') {
          end({ ...open.outcome, status: 'cancelled' });
        }
      },
      failed(error) {
        reject(error instanceof Error ? error : new Error(String(error)));
        void monitors.close();
      },
    });
  });
}
