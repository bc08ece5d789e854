import { loadTeam } from '../core/team/team';
import { readJobs } from '../features/job/job';
import { Runs } from '../features/job/runs';
import { Board } from '../features/queue';

/** The folder's desks, tickets and jobs, for a command that takes any of them. */
export function namesIn(folder: string): string[] {
  return [
    ...loadTeam(folder).desks.map(({ name }) => name),
    ...new Board(folder).cards().map(({ id }) => id),
    ...readJobs(folder).map(({ name }) => name),
    ...new Runs(folder).list().map(({ job }) => job),
  ];
}
