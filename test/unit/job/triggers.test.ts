import { afterEach, expect, test, vi } from 'vitest';
import type { Approval } from '../../../src/features/job/approvals';
import { TriggerWatch } from '../../../src/features/job/trigger-watch';
import type { Triggers } from '../../../src/features/job/triggers';
import { scratchFolder, writeFiles } from '../../support/folder';

afterEach(() => vi.useRealTimers());

function watching(on: Triggers, before: Partial<Approval> = {}, folder = '/shop') {
  const approval = {
    name: 'j',
    fingerprint: '',
    approved: true,
    scheduledTo: Date.now(),
    met: [],
    owed: [],
    ...before,
  };
  const seen = {
    runs: [] as string[][],
    saved: approval as Approval,
    ready: true,
    throttled: false,
  };
  const watch = new TriggerWatch(on, approval, {
    folder,
    save: (saved) => (seen.saved = saved),
    isReady: () => seen.ready,
    run: async (causes) => seen.runs.push(causes),
    isOwnFile: (file) => file === 'inbox/own.csv',
    onThrottled: () => (seen.throttled = true),
  });
  return Object.assign(seen, { watch, [Symbol.dispose]: () => watch.dispose() });
}

const blocked = (count: number) => ({ queue: { blocked: count, unfinished: 9 } });
const hour = 3_600_000;

test('a week of missed runs is made up once, and the schedule goes on', async () => {
  vi.useFakeTimers({ now: new Date('2026-03-09T08:00') });
  using first = watching(
    { cron: '0 9 * * *' },
    { scheduledTo: new Date('2026-03-02T08:00').getTime() },
  );
  await first.watch.start();
  expect(first.runs).toHaveLength(1);
  first.watch.dispose();

  using second = watching({ cron: '0 9 * * *' }, first.saved);
  await second.watch.start();
  expect(second.runs).toHaveLength(0);
  await vi.advanceTimersByTimeAsync(26 * hour);
  expect(second.runs).toHaveLength(2);
});

test('a condition starts one run when it is reached, and another only after it has ended', async () => {
  vi.useFakeTimers();
  using job = watching({ blockedTickets: 2 });
  for (const count of [1, 2, 3, 2, 0, 5]) {
    job.watch.judge(blocked(count));
    await vi.advanceTimersByTimeAsync(1);
  }
  expect(job.runs).toEqual([['Blocked tickets: 2.'], ['Blocked tickets: 5.']]);
});

test('what happens while the job cannot start becomes one run, also in the next office', async () => {
  using first = watching({ blockedTickets: 2, emptyQueue: true });
  first.ready = false;
  first.watch.judge(blocked(2));
  first.watch.judge({ queue: { blocked: 0, unfinished: 0 } });
  expect(first.runs).toEqual([]);

  using second = watching({ blockedTickets: 2, emptyQueue: true }, first.saved);
  await second.watch.start();
  expect(second.runs).toEqual([['Blocked tickets: 2.', 'The queue is empty.']]);
});

test('events start at most 12 runs an hour, and the rest wait', async () => {
  vi.useFakeTimers();
  using job = watching({ blockedTickets: 1 });
  for (let round = 0; round < 40; round++) {
    job.watch.judge(blocked(round % 2));
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect([job.runs.length, job.throttled]).toEqual([12, true]);
  await vi.advanceTimersByTimeAsync(hour);
  expect(job.runs).toHaveLength(13);
});

test.each(['inbox/*.csv', '.\\inbox\\*.csv'])(
  "files that match %s start a run, but not others or the job's own",
  async (pattern) => {
    using folder = scratchFolder({ 'inbox/old.csv': '' });
    using job = watching({ files: [pattern] }, {}, folder.path);
    await job.watch.start();
    writeFiles(folder.path, {
      'inbox/own.csv': '',
      'inbox/note.txt': '',
      'a.csv': '',
      'inbox/주문.CSV': '1',
    });
    await expect.poll(() => job.runs).toEqual([['The file "inbox/주문.CSV" changed.']]);
  },
);

test.each(['주문 (신규)/*.csv', '주문 (신규)'])(
  'parentheses in %s are part of the name',
  async (pattern) => {
    using folder = scratchFolder({ '주문 (신규)/old.csv': '' });
    using job = watching({ files: [pattern] }, {}, folder.path);
    await job.watch.start();
    writeFiles(folder.path, { '주문 (신규)/a.csv': '1' });
    await expect.poll(() => job.runs).toEqual([['The file "주문 (신규)/a.csv" changed.']]);
  },
);
