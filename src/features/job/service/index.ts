import { t } from '@vscode/l10n';
import { dayOf } from '../../../base/day';
import { readJobs } from '../job';
import { refuseOwnedOutput } from '../output';
import { planRun, type RunPlan } from '../run-plan';
import { recordOf, Runner } from '../runner';
import { Runs } from '../runs';
import { runJob, runsTopic, stopRun } from '../operations';
import type { Office } from '../../../core/office/office';
import { joinAlerts } from './alerts';
import { AskingRuns } from './asking-runs';
import { joinProposals } from './proposals';
import { addRecurringTicket } from './recurring-ticket';
import { JobWork } from './work';
import { joinTriggers } from './triggers';

export function joinJob(office: Office): void {
  const { operations, lifetime, topics } = office;
  const work = new JobWork(
    office,
    (subject) => runner.current(subject),
    (conversation) => asking.isInUse(conversation),
  );
  const runner: Runner = new Runner(
    new Runs(office.folder),
    (run) => {
      const { ticket } = run.plan;
      return ticket === undefined
        ? work.askDesk(run)
        : addRecurringTicket(office, ticket, run.plan);
    },
    (...output) => work.writeOutput(...output),
  );
  const asking: AskingRuns = new AskingRuns(office, runner);
  const plan = (request: Parameters<typeof planRun>[0]): RunPlan => {
    const team = office.reloadTeam();
    const made = planRun(request, { team, trusted: office.trust.trusted, day: dayOf(Date.now()) });
    // A file that is named on the command line is the user's own choice.
    if (request.outputFile === undefined) refuseOwnedOutput(team, made);
    return made;
  };
  // Announced, not published: clients read the rest from files, which change while this list does not.
  const announce = (): void => topics.announce(runsTopic, runner.open.map(recordOf));

  runner.on('change', announce);
  lifetime.stayWhile(() => runner.open.length > 0);
  operations.handle(runJob, (request, { signal }) =>
    runner.run(plan(request), request.endsWithCaller ? signal : undefined),
  );
  operations.handle(stopRun, ({ job }) => {
    const runs = runner.open.filter((run) => run.plan.name === job);
    for (const run of runs) run.end('stopped', t('Stopped by the user.'));
    return { stopped: runs.length };
  });
  office.on('team', () => stopRunsOfDeleted(office.folder, runner));
  joinTriggers(office, {
    runner,
    plan,
    announce,
    hasWritten: (job, file) => work.hasWritten(job, file),
  });
  joinProposals(office);
  joinAlerts(office, runner);
}

function stopRunsOfDeleted(folder: string, runner: Runner): void {
  let jobs: string[];
  try {
    jobs = readJobs(folder).map(({ name }) => name);
  } catch {
    // A desks.json that cannot be read has deleted nothing, and has a notice of its own.
    return;
  }
  for (const run of runner.open) {
    const { isListed, name } = run.plan;
    if (isListed && !jobs.includes(name)) run.end('stopped', t('The job was deleted.'));
  }
}
