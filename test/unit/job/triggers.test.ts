import { appendFileSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import type { Approval } from '../../../src/features/job/approvals';
import { FilePatterns } from '../../../src/features/job/file-patterns';
import { TriggerWatch } from '../../../src/features/job/trigger-watch';
import type { Triggers } from '../../../src/features/job/triggers';
import { fakeClock } from '../../support/fake/clock';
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
    save: () => (seen.saved = structuredClone(approval)),
    isReady: () => seen.ready,
    run: async (causes, onHandled) => {
      seen.runs.push(causes);
      onHandled();
    },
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

test("the hour's limit of runs outlasts the office, but not a clock that was far ahead", async () => {
  vi.useFakeTimers();
  const on = { blockedTickets: 1 };
  using first = watching(on);
  for (let turn = 0; turn < 30; turn++) {
    first.watch.checkConditions(blocked(turn % 2));
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(first.runs).toHaveLength(12);
  first.watch.dispose();

  using second = watching(on, structuredClone(first.saved));
  await second.watch.start();
  expect([second.runs.length, second.throttled]).toEqual([0, true]);
  await vi.advanceTimersByTimeAsync(hour);
  expect(second.runs).toHaveLength(1);

  vi.setSystemTime(Date.now() - 9000 * hour);
  using third = watching(on, first.saved);
  await third.watch.start();
  expect(third.runs).toHaveLength(1);
});

test('a condition starts one run when it is reached, and another only after it has ended', async () => {
  vi.useFakeTimers();
  using job = watching({ blockedTickets: 2 });
  for (const count of [1, 2, 3, 2, 0, 5]) {
    job.watch.checkConditions(blocked(count));
    await vi.advanceTimersByTimeAsync(1);
  }
  expect(job.runs).toEqual([['Blocked tickets: 2.'], ['Blocked tickets: 5.']]);
});

test('what happens while the job cannot start becomes one run, also in the next office', async () => {
  using first = watching({ blockedTickets: 2, emptyQueue: true });
  first.ready = false;
  first.watch.checkConditions(blocked(2));
  first.watch.checkConditions({ queue: { blocked: 0, unfinished: 0 } });
  expect(first.runs).toEqual([]);

  using second = watching({ blockedTickets: 2, emptyQueue: true }, first.saved);
  await second.watch.start();
  expect(second.runs).toEqual([['Blocked tickets: 2.', 'The queue is empty.']]);
});

test('events start at most 12 runs an hour, and the rest wait', async () => {
  vi.useFakeTimers();
  using job = watching({ blockedTickets: 1 });
  for (let round = 0; round < 40; round++) {
    job.watch.checkConditions(blocked(round % 2));
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect([job.runs.length, job.throttled]).toEqual([12, true]);
  await vi.advanceTimersByTimeAsync(hour);
  expect(job.runs).toHaveLength(13);
});

test.each(['while it ran', 'while no office ran'])(
  'a schedule fires after the clock was a year ahead %s',
  async (when) => {
    vi.useFakeTimers({ now: new Date('2027-03-09T08:59') });
    using first = watching({ cron: '0 9 * * *' });
    await first.watch.start();
    await vi.advanceTimersByTimeAsync(120_000);
    if (when !== 'while it ran') first.watch.dispose();

    vi.setSystemTime(new Date('2026-03-09T08:00'));
    using job = when === 'while it ran' ? first : watching({ cron: '0 9 * * *' }, first.saved);
    if (job !== first) await job.watch.start();
    job.runs.length = 0;
    await vi.advanceTimersByTimeAsync(hour / 2);
    expect(job.runs).toHaveLength(0);
    await vi.advanceTimersByTimeAsync(hour);
    expect(job.runs).toHaveLength(1);
  },
);

test('a time that was slept through is made up, and a corrected clock repeats nothing', async () => {
  vi.useFakeTimers({ now: new Date('2026-03-09T01:00') });
  using job = watching({ cron: '0 9 * * *' });
  await job.watch.start();
  vi.setSystemTime(new Date('2026-03-09T09:01'));
  await vi.advanceTimersByTimeAsync(30_000);
  expect(job.runs).toHaveLength(1);
  vi.setSystemTime(new Date('2026-03-09T08:55'));
  await vi.advanceTimersByTimeAsync(hour);
  expect(job.runs).toHaveLength(1);
});

/** A started watch on real files, with time under the test's control. */
async function watchingFiles(on: Triggers, files: Record<string, string>) {
  const [clock, folder] = [fakeClock(), scratchFolder(files)];
  const job = watching(on, {}, folder.path);
  await job.watch.start();
  return {
    job,
    clock,
    at: (file: string) => path.join(folder.path, file),
    write: (more: Record<string, string>) => writeFiles(folder.path, more),
    /** Lets time pass until there have been this many runs, and gives their causes. */
    async runs(count: number) {
      await expect.poll(() => clock.advance(1000).then(() => job.runs)).toHaveLength(count);
      return job.runs;
    },
    [Symbol.dispose]() {
      for (const each of [job, clock, folder]) each[Symbol.dispose]();
    },
  };
}
const changed = (file: string) => `The file "${file}" changed.`;

test.each(['inbox/*.csv', '.\\inbox\\*.csv'])(
  "files that match %s start a run, but not others or the job's own",
  async (pattern) => {
    using inbox = await watchingFiles({ files: [pattern] }, { 'inbox/old.csv': '' });
    inbox.write({ 'inbox/own.csv': '', 'inbox/note.txt': '', 'a.csv': '', 'inbox/주문.CSV': '1' });
    expect(await inbox.runs(1)).toEqual([[changed('inbox/주문.CSV')]]);
  },
);

test.each(['주문 (신규)/*.csv', '주문 (신규)'])(
  'parentheses in %s are part of the name',
  async (pattern) => {
    using inbox = await watchingFiles({ files: [pattern] }, { '주문 (신규)/old.csv': '' });
    inbox.write({ '주문 (신규)/a.csv': '1' });
    expect(await inbox.runs(1)).toEqual([[changed('주문 (신규)/a.csv')]]);
  },
);

test('a file that is written in parts starts one run, once it is still', async () => {
  using inbox = await watchingFiles({ files: ['*.csv'] }, {});
  for (let part = 0; part < 40; part++) {
    appendFileSync(inbox.at('a.csv'), 'row\n');
    await inbox.clock.advance(3000);
  }
  expect(inbox.job.runs).toEqual([]);
  await inbox.runs(1);
  await inbox.clock.advance(hour);
  expect(inbox.job.runs).toEqual([[changed('a.csv')]]);
});

test.each([
  [false, []],
  [true, ['The file "inbox/b.csv" was removed.']],
])(
  'a moved file starts no run, and with removedFiles: %s a removed one gives %j',
  async (removedFiles, removal) => {
    using inbox = await watchingFiles(
      { files: ['inbox'], removedFiles },
      { 'inbox/a.csv': 'a', 'inbox/b.csv': 'bb' },
    );
    mkdirSync(inbox.at('inbox/done'));
    renameSync(inbox.at('inbox/a.csv'), inbox.at('inbox/done/a.csv'));
    rmSync(inbox.at('inbox/b.csv'));
    inbox.write({ 'inbox/c.csv': 'ccc' });
    expect((await inbox.runs(1))[0]!.toSorted()).toEqual([...removal, changed('inbox/c.csv')]);
    expect(Object.keys(inbox.job.saved.watched!.files).sort()).toEqual([
      'inbox/c.csv',
      'inbox/done/a.csv',
    ]);
  },
);

test('a file that is gone again before the job can start is owed no run', async () => {
  using inbox = await watchingFiles({ files: ['*.csv'] }, { 'old.csv': 'old' });
  const isHandled = (file: string) => file in inbox.job.saved.watched!.files;
  inbox.job.ready = false;
  inbox.write({ 'a.csv': 'a' });
  rmSync(inbox.at('old.csv'));
  await expect.poll(() => inbox.clock.advance(1000).then(() => isHandled('old.csv'))).toBe(false);

  rmSync(inbox.at('a.csv'));
  inbox.write({ 'b.csv': 'bb' });
  inbox.job.ready = true;
  expect(await inbox.runs(1)).toEqual([[changed('b.csv')]]);
});

test.each([
  ['*.csv', 'photos', true],
  ['inbox/*.csv', 'inbox/2025', true],
  ['*/new/*.csv', 'seoul/old', true],
  ['*/new/*.csv', 'seoul/new', false],
  ['**/*.csv', 'a/b/c', false],
  ['**/*.csv', 'a/node_modules', true],
])('a trigger on %s leaves the folder %s unwatched: %s', (pattern, folder, isIgnored) => {
  const root = path.resolve('/shop');
  expect(new FilePatterns(root, [pattern]).isIgnored(path.join(root, folder))).toBe(isIgnored);
});

test('no folder on the way to a match is left unwatched', () => {
  const root = path.resolve('/shop');
  const steps = fc.constantFrom(
    ...[
      ['a', 'a'],
      ['*', 'b'],
      ['**', 'c/d'],
      ['{a,e}', 'e'],
      ['{a,f/g}', 'f/g'],
      ['x{/y,z}', 'x/y'],
      ['(새)', '(새)'],
    ],
  );
  fc.assert(
    fc.property(fc.array(steps, { maxLength: 4 }), (way) => {
      const patterns = new FilePatterns(root, [[...way.map(([glob]) => glob), '*.csv'].join('/')]);
      const file = path.join(root, ...way.map(([, folder]) => folder!), 'a.csv');
      fc.pre(!patterns.isIgnored(file));
      for (let at = file; at !== root; at = path.dirname(at))
        expect(patterns.isIgnored(at)).toBe(false);
    }),
  );
});
