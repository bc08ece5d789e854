import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { sealedEnvironment } from '../support/claude';
import { agent, scratchFolder } from '../support/folder';
import { cliPath } from '../support/office';
import { generatedTickets } from '../support/queue';
import { installPeer, race, type Row } from './measure';

const config = `project_name: bench
statuses: ["To Do", "In Progress", "Done"]
default_status: "To Do"
task_prefix: task
remote_operations: false
check_active_branches: false
auto_commit: false
`;

/** Each as whole processes, on two copies of one Backlog.md board. */
export default async function queue(): Promise<Row[]> {
  const backlog = path.join(installPeer('backlog.md@1.52.0'), 'backlog.md/cli.js');
  const rows: Row[] = [];
  for (const [size, rounds] of [
    [100, 5],
    [1000, 3],
    [10_000, 3],
  ] as const) {
    const files = { ...agent('writer'), ...generatedTickets(size), 'backlog/config.yml': config };
    using ours = scratchFolder(files);
    using theirs = scratchFolder(files);
    using home = scratchFolder();
    const env = sealedEnvironment(home.path);
    execFileSync('git', ['init', '-q'], { cwd: theirs.path, env });
    const run = (cwd: string, words: string[]) =>
      execFileSync(process.execPath, words, { cwd, env, maxBuffer: Infinity, stdio: 'pipe' });

    // Tickets 1, 11, 21… are open, and have no owner and no blocker.
    const jobs = (id: string) => ({
      list: ['list', 'task list --plain'],
      search: ['search walnut', 'search walnut --plain'],
      add: ['add Another', 'task create Another'],
      claim: [`claim ${id} --as writer`, `task edit ${id} -a writer -s InProgress`],
      move: [`move ${id} done`, `task edit ${id} -s Done`],
    });
    for (const job of ['list', 'search', 'add', 'claim', 'move'] as const) {
      const words = (round: number, side: number) =>
        jobs(`task-${round * 10 + 1}`)[job][side]!.split(' ');
      const [value = 0, peer = 0] = await race(
        rounds,
        (round) => run(ours.path, [cliPath, 'queue', ...words(round, 0)]),
        (round) => run(theirs.path, [backlog, ...words(round, 1)]),
      );
      const atScale = job === 'list' || job === 'search' ? 1 / 10 : 1 / 30;
      rows.push({
        what: `queue ${job}, ${size.toLocaleString('en')} tickets`,
        value,
        unit: 'ms',
        peer: { name: 'Backlog.md', value: peer },
        atMost: size === 10_000 ? atScale : 1 / 2,
      });
    }
  }
  return rows;
}
