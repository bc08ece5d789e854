import { t } from '@vscode/l10n';
import { dayOf } from '../../files/day';
import { orderFor, type Order } from '../../job/order';
import { recordOf, Runner } from '../../job/runner';
import { Runs } from '../../job/runs';
import { runJob, runsTopic, stopRun } from '../../operations/job';
import type { Office } from '../office';
import { joinAlerts } from './job/alerts';
import { JobWork } from './job/work';
import { joinTriggers } from './job/triggers';

export function joinJob(office: Office): void {
  const { operations, lifetime, topics } = office;
  const work = new JobWork(office, (subject) => runner.current(subject));
  const runner: Runner = new Runner(new Runs(office.folder), (run) => work.attend(run));
  const order = (request: Parameters<typeof orderFor>[0]): Order =>
    orderFor(request, {
      team: office.reloadTeam(),
      trusted: office.trust.trusted,
      day: dayOf(Date.now()),
    });
  // Announced, not published: clients read the rest from files, which change while this list does not.
  const announce = (): void => topics.announce(runsTopic, runner.open.map(recordOf));

  runner.on('change', announce);
  lifetime.stayWhile(() => runner.open.length > 0);
  operations.handle(runJob, (request, { signal }) =>
    runner.run(order(request), request.endsWithCaller ? signal : undefined),
  );
  operations.handle(stopRun, ({ job }) => {
    const runs = runner.open.filter((run) => run.order.name === job);
    for (const run of runs) run.end('stopped', t('Stopped by the user.'));
    return { stopped: runs.length };
  });
  joinTriggers(office, {
    runner,
    order,
    announce,
    hasWritten: (job, file) => work.hasWritten(job, file),
  });
  joinAlerts(office, runner);
}
