import { appendFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stateFolder } from '../../../src/base/state';
import { Approvals } from '../../../src/features/job/approvals';
import { readJobs, requireJob } from '../../../src/features/job/job';
import { outputFileOf } from '../../../src/features/job/output';
import { Runs, type Run } from '../../../src/features/job/runs';
import { describeSchedule } from '../../../src/features/job/schedule';
import { conditionsMet, isDue } from '../../../src/features/job/triggers';
import { scratchFolder } from '../../support/folder';

const digest = { desk: 'chief', prompt: 'Sum up the day.' };
const withJobs = (jobs: unknown) =>
  scratchFolder({ '.claude/desks.json': JSON.stringify({ jobs }) });

describe('a job in desks.json', () => {
  test('can only read, and spends at most $3 in 30 minutes, unless it says otherwise', () => {
    using folder = withJobs({ digest, wide: { ...digest, tools: 'Read, Bash(git log:*)' } });
    expect(requireJob(folder.path, 'digest')).toEqual({
      ...digest,
      tools: ['Read(./**)', 'Grep(./**)', 'Glob(./**)'],
      budgetUsd: 3,
      timeoutMinutes: 30,
    });
    expect(requireJob(folder.path, 'wide').tools).toEqual(['Read', 'Bash(git log:*)']);
  });

  test.each([
    [{ budgetUSD: 1 }, /budgetUSD/],
    [{ budgetUsd: 0 }, /jobs\.bad: budgetUsd: It must be above 0/],
    [{ prompt: ' ' }, /empty/],
    [{ prompt: 'x'.repeat(150_001) }, /limit is 150000/],
    [{ timeoutMinutes: 1441 }, /timeoutMinutes/],
    [{ tools: ['*'] }, /not a tool/],
    [{ tools: ['Raed'] }, /Did you mean "Read"/],
    [{ tools: Array(501).fill('Read') }, /tools/],
    [{ on: { cron: '* * * * * *' } }, /five fields/],
    [{ on: { cron: '0 9 31 2 *' } }, /never comes/],
    [{ on: { files: ['../other/*'] } }, /inside the folder/],
    [{ on: { file: 'inbox/*' } }, /"file"/],
  ])('with a fault is refused by name, and the others still run (%#)', (fault, message) => {
    using folder = withJobs({ digest, bad: { ...digest, ...fault } });
    expect(() => requireJob(folder.path, 'bad')).toThrow(message);
    expect(requireJob(folder.path, 'digest').desk).toBe('chief');
  });

  test('is found under a Korean name in either Unicode form, and a slip gets the near match', () => {
    using folder = withJobs({ ['일일 요약'.normalize('NFD')]: digest, digest });
    expect(requireJob(folder.path, '일일 요약').desk).toBe('chief');
    expect(() => requireJob(folder.path, 'digset')).toThrow('Did you mean "digest"');
  });

  test('more than 500 are refused', () => {
    using folder = withJobs(
      Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`j${n}`, digest])),
    );
    expect(() => readJobs(folder.path)).toThrow('limit is 500');
  });

  test('needs approving again after any change', () => {
    using folder = withJobs({ digest });
    const job = requireJob(folder.path, 'digest');
    new Approvals(folder.path).decide('digest', job, true);
    const approvals = new Approvals(folder.path);
    expect(approvals.of('digest', job)?.approved).toBe(true);
    expect(approvals.of('digest', { ...job, tools: ['Bash'] })).toBeUndefined();
  });

  test('writes its answer only to an ordinary file in the folder', () => {
    using folder = scratchFolder();
    using elsewhere = scratchFolder();
    symlinkSync(elsewhere.path, path.join(folder.path, 'link'), 'junction');
    const fileFor = (output: string) => outputFileOf(folder.path, output, '2026-03-01');
    expect(fileFor('reports/{date}.md')).toBe(path.join(folder.path, 'reports', '2026-03-01.md'));
    for (const output of [
      '.',
      '../a.md',
      'link/a.md',
      '.claude/desks.json',
      '.git/config',
      'CLAUDE.md',
    ]) {
      expect(() => fileFor(output), output).toThrow('ordinary file');
    }
  });
});

describe('triggers', () => {
  test('a condition holds from its threshold on', () => {
    const on = { blockedTickets: 3, emptyQueue: true, staleHandoffDays: 30 };
    const handoffs = [
      { desk: 'a', ageDays: 29 },
      { desk: 'b', ageDays: 30 },
    ];
    const keys = (facts: Parameters<typeof conditionsMet>[1]) => [
      ...conditionsMet(on, facts).keys(),
    ];
    expect(keys({ queue: { blocked: 2, unfinished: 2 } })).toEqual([]);
    expect(keys({ queue: { blocked: 3, unfinished: 3 } })).toEqual(['blocked']);
    expect(keys({ queue: { blocked: 0, unfinished: 0 }, handoffs })).toEqual(['empty', 'stale:b']);
  });

  test.each([
    ['0 9 * * *', 'every day at 9:00'],
    [' 5  18 * * MON-FRI', 'Monday to Friday at 18:05'],
    ['0 09 * * 1', 'every Monday at 9:00'],
    ['0 0 * * 0', 'every Sunday at 0:00'],
    ['0 0 * * 7', 'every Sunday at 0:00'],
    ['30 7 25 * *', 'on day 25 of each month at 7:30'],
    ['0 9,18 * * *', 'every day at 9:00, 18:00'],
    ['0 9 * * 1,4', 'every Monday, Thursday at 9:00'],
    ['0 9 L * *', 'on the last day of each month at 9:00'],
    ['0 */6 * * *', 'every 6 hours'],
    ['* * * * *', 'Every minute'],
    ['0 9 1 * 1', 'At 9:00, on day 1 of the month, and on Monday'],
  ])('the schedule "%s" reads "%s"', (cron, words) => {
    expect(describeSchedule(cron)).toBe(words);
  });

  test('a schedule is due once its time has come, however long ago', () => {
    const at = (time: string) => new Date(`2026-03-${time}`).getTime();
    expect(isDue('0 9 * * *', at('02T08:00'), at('02T08:59'))).toBe(false);
    expect(isDue('0 9 * * *', at('02T08:00'), at('09T07:00'))).toBe(true);
    expect(isDue('0 9 * * *', at('02T09:00'), at('02T09:01'))).toBe(false);
  });
});

test('runs are kept, also around a torn line', () => {
  using folder = scratchFolder();
  const run = (id: string, state: Run['state']): Run => ({
    id,
    state,
    job: 'digest',
    desk: 'chief',
    triggered: false,
    startedAt: 1,
    costUsd: 0,
  });
  new Runs(folder.path).record(run('a', 'running'));
  appendFileSync(path.join(stateFolder(folder.path), 'runs', 'runs.jsonl'), '{"v":1,"id":"a","sta');
  const runs = new Runs(folder.path);
  runs.record(run('b', 'running'));
  runs.record(run('b', 'done'));
  expect(runs.list()).toEqual([run('b', 'done'), run('a', 'running')]);
});
