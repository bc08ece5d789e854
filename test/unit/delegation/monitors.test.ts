import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { delegationAt } from '../../../src/features/delegation/delegate';
import { Monitors, type DelegationReport } from '../../../src/features/delegation/monitors';
import type { Outcome } from '../../../src/features/delegation/outcome';
import { usualFile } from '../../../src/features/delegation/records';
import { waitFor } from '../../../src/features/delegation/wait';
import {
  cancelWait,
  delegateTask,
  extendWait,
  listDelegations,
  requestReview,
} from '../../../src/features/delegation/operations';
import { perform, user, type Caller } from '../../../src/core/operation';
import { scratchFolder, writeFiles, type Files } from '../../support/folder';
import { complete, setStatus } from '../../support/receiver';

function workspace(files: Files = {}) {
  const scratch = scratchFolder(files);
  const folder = scratch.path;
  const reports: (Outcome & { desk?: string })[] = [];
  const watching: Monitors[] = [];
  const seen = { open: [] as DelegationReport[] };
  return {
    folder,
    reports,
    seen,
    call: { folder, caller: user },
    statuses: () => reports.map(({ status }) => status),
    text: (file = usualFile) => readFileSync(path.join(folder, file), 'utf8'),
    delegate: (task: string, waitMinutes?: number, caller: Caller = user) =>
      perform(delegateTask, { task, waitMinutes }, { folder, caller }),
    async watch() {
      const monitors = new Monitors(folder, {
        reportsOn: () => true,
        report: (outcome, { desk }) => reports.push({ ...outcome, desk }),
        changed: (open) => (seen.open = open),
        failed: (error) => expect.soft(error).toBeUndefined(),
      });
      watching.push(monitors);
      await monitors.ready;
      return monitors;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(watching.map((monitors) => monitors.close()));
      scratch[Symbol.dispose]();
    },
  };
}

test('a request is complete in itself, and says that someone waits only if someone does', async () => {
  await using space = workspace({ 'plan.md': '' });
  const made = await perform(requestReview, { files: ['plan.md'], waitMinutes: 60 }, space.call);
  expect(made).toMatchObject({ file: usualFile, paste: expect.stringContaining(usualFile) });
  const parts = [
    '- `plan.md`',
    'Blind spots',
    'Error cases',
    'conventions',
    "receiver's side",
    'Blockers',
  ];
  for (const part of [
    ...parts,
    'ops/results/',
    'completed_at: YYYY',
    'status: declined',
    'status: aborted',
  ]) {
    expect(space.text()).toContain(part);
  }
  expect(space.text()).toMatch(/Someone is waiting.*since \d{4}.*until \d{4}/);
  expect(space.text((await space.delegate('Later')).file)).not.toContain('waiting');
});

test('20 parallel requests finish in random order, and each requester hears once, though two watch', async () => {
  await using space = workspace();
  const watchers = [await space.watch(), await space.watch()];
  const desks = Array.from({ length: 20 }, (_, index) => `desk-${index}`);
  const made = await Promise.all(
    desks.map(async (name) => ({
      name,
      ...(await space.delegate('Same', 60, { kind: 'desk', name })),
    })),
  );
  const [order = []] = fc.sample(fc.shuffledSubarray(made, { minLength: 20 }), 1);
  for (const { name, file } of order) complete(space.folder, file, name);

  await expect.poll(() => space.reports.length).toBe(20);
  await Promise.all(watchers.map((monitors) => monitors.refresh()));
  expect(space.reports.map(({ desk, preview }) => [desk, preview]).sort()).toEqual(
    desks.map((name) => [name, name]).sort(),
  );
});

test('what was completed while nothing ran is reported at the next start, with 20 lines, once', async () => {
  await using space = workspace();
  const lines = Array.from({ length: 30 }, (_, index) => `Line ${index}`);
  complete(space.folder, (await space.delegate('Task', 60)).file, lines.join('\n'));
  await (await space.watch()).close();
  await space.watch();
  expect(space.reports).toMatchObject([
    { status: 'completed', preview: lines.slice(0, 20).join('\n') },
  ]);
});

test('a timeout is written into the request, and a later result is reported as late', async () => {
  await using space = workspace();
  await space.watch();
  await space.delegate('Task', 0.002);
  await expect.poll(space.text).toContain('The wait timed out');
  expect(space.text()).not.toContain('Someone is waiting');
  complete(space.folder, usualFile, 'At last');
  await expect.poll(space.statuses).toEqual(['timed-out', 'completed-late']);
});

test('declined, deleted and completed with no result are each reported as such', async () => {
  await using space = workspace();
  const [declined, deleted, bare] = [
    await space.delegate('A'),
    await space.delegate('B'),
    await space.delegate('C'),
  ];
  await space.watch();
  setStatus(space.folder, declined.file, 'declined\nreason: No access');
  rmSync(path.join(space.folder, deleted.file));
  setStatus(space.folder, bare.file, 'done\nreview_output: out/c.md');
  await expect
    .poll(() => space.statuses().sort())
    .toEqual(['completed-no-result', 'declined', 'deleted']);
  expect(space.reports.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(['No access', 'out/c.md does not exist.']),
  );

  writeFiles(space.folder, { 'out/c.md': 'Here after all' });
  await expect
    .poll(() => space.reports[3])
    .toMatchObject({ status: 'completed', preview: 'Here after all' });
});

test('a half-written request, and a result that follows its status, end in one report', async () => {
  await using space = workspace();
  await space.delegate('Task', 60);
  const monitors = await space.watch();
  for (const text of [
    '',
    '---\nstatus: comp',
    '---\nstatus: completed\nreview_output: r.md\n---\n',
  ]) {
    writeFiles(space.folder, { [usualFile]: text });
    await monitors.refresh();
  }
  writeFiles(space.folder, { 'r.md': 'Result' });
  await expect.poll(space.statuses).toEqual(['completed']);
});

test('a hand-written request is monitored untouched, and so is the next one written over it', async () => {
  await using space = workspace({ 'r.md': 'Result' });
  await space.watch();
  for (const title of ['가격 검토', 'Second']) {
    const text = `---\nstatus: pending\n---\n# ${title}\n`;
    writeFiles(space.folder, { [usualFile]: text });
    await expect
      .poll(() => space.seen.open[0])
      .toMatchObject({ delegation: { monitor: {} }, outcome: { title } });
    expect(space.text()).toBe(text);
    setStatus(space.folder, usualFile, '완료\nreview_output: r.md');
    await expect.poll(() => space.seen.open).toEqual([]);
  }
  expect(space.statuses()).toEqual(['completed', 'completed']);
});

test("a request that is written over a desk's is the user's, and the desk hears that its own is gone", async () => {
  await using space = workspace({ 'r.md': 'Private' });
  await space.delegate('Check prices', undefined, { kind: 'desk', name: 'sales' });
  await space.watch();
  writeFiles(space.folder, { [usualFile]: '---\nstatus: pending\n---\nMy taxes\n' });
  await expect.poll(() => space.seen.open[0]?.outcome.title, { timeout: 10_000 }).toBe('My taxes');
  setStatus(space.folder, usualFile, 'done\nreview_output: r.md');
  await expect
    .poll(() => space.reports)
    .toMatchObject([
      { title: 'Check prices', status: 'deleted', desk: 'sales' },
      { title: 'My taxes', status: 'completed', desk: undefined },
    ]);
});

test('with nothing watching, each hand-written request is listed and can be withdrawn', async () => {
  await using space = workspace({ 'r.md': 'Result' });
  const listed = () => perform(listDelegations, {}, space.call);
  writeFiles(space.folder, { [usualFile]: '---\nstatus: pending\n---\nFirst\n' });
  expect(await listed()).toMatchObject([{ title: 'First', status: 'pending' }]);
  setStatus(space.folder, usualFile, 'done\nreview_output: r.md');
  await waitFor(space.folder, delegationAt(space.folder, usualFile));
  await expect.poll(() => delegationAt(space.folder, usualFile).reported).toBe('completed');

  writeFiles(space.folder, { [usualFile]: '---\nstatus: pending\n---\nSecond\n' });
  await perform(cancelWait, { file: usualFile, withdraw: true }, space.call);
  expect(await listed()).toMatchObject([{ title: 'Second', status: 'cancelled' }]);
});

test('watching writes nothing into the folder', async () => {
  await using space = workspace();
  await space.watch();
  expect(readdirSync(space.folder)).toEqual([]);
});

test('cancelling rewrites the notice and ends a waiting command; the wait can be taken up again', async () => {
  await using space = workspace();
  const { file } = await space.delegate('Task', 60);
  const waiting = waitFor(space.folder, delegationAt(space.folder, file));
  await expect.poll(() => delegationAt(space.folder, file).waiter).toBeDefined();
  await perform(cancelWait, { file }, space.call);
  expect(await waiting).toMatchObject({ status: 'cancelled' });
  expect(space.text()).toMatch(/status: pending[^]*The wait was cancelled/);

  await perform(extendWait, { file, minutes: 5 }, space.call);
  expect(space.text()).toContain('Someone is waiting');
  await perform(cancelWait, { file, withdraw: true }, space.call);
  expect(space.text()).toMatch(/status: cancelled[^]*Do not work on it/);
});

test('a request is refused past each limit, or where it would leave the workspace', async () => {
  await using space = workspace();
  await expect(space.delegate(' ')).rejects.toThrow('empty');
  await expect(space.delegate('x'.repeat(200_001))).rejects.toThrow('200000');
  await expect(space.delegate('Task', 20_000)).rejects.toThrow('10080');
  await expect(perform(requestReview, { files: ['no.md'] }, space.call)).rejects.toThrow(
    'no.md does not exist',
  );
  await expect(perform(requestReview, { files: Array(201).fill('.') }, space.call)).rejects.toThrow(
    '200',
  );
  await Promise.all(Array.from({ length: 200 }, () => space.delegate('Task')));
  await expect(space.delegate('Task')).rejects.toThrow('200 requests are open');

  await using linked = workspace();
  symlinkSync(space.folder, path.join(linked.folder, 'ops'), 'junction');
  await expect(linked.delegate('Task')).rejects.toThrow('outside the workspace');
});

test('a request that is saved with CR line ends is read, and keeps them', async () => {
  await using space = workspace({ 'out.md': 'Fine' });
  await space.delegate('Check the prices');
  writeFiles(space.folder, { [usualFile]: space.text().replaceAll('\n', '\r') });
  await perform(extendWait, { file: usualFile, minutes: 5 }, space.call);
  expect(space.text()).toContain('Someone is waiting');
  expect(space.text()).not.toContain('\n');

  await space.watch();
  setStatus(space.folder, usualFile, 'completed\rreview_output: out.md');
  await expect.poll(() => space.reports).toMatchObject([{ status: 'completed', preview: 'Fine' }]);
});

test.each<[string, string, (text: string) => string, string]>([
  ['at the end', 'done', (text) => `${text}\n## Answer\n\nFine.\n`, '## Answer\n\nFine.'],
  [
    'below the task',
    'done',
    (text) => text.replace('\n\n## Files', '\n문제 없음\n\n## Files'),
    '문제 없음',
  ],
  [
    'with CRLF and other bullets',
    'done',
    (text) => `${text.replace('1. ', '1) ')}Fine.`.replaceAll('\n', '\r\n'),
    'Fine.',
  ],
  ['naming the request', `done\nreview_output: ${usualFile}`, (text) => `${text}Fine.`, 'Fine.'],
  [
    'in place of the path',
    'done\nreview_output: All prices are fine.',
    (text) => text,
    'All prices are fine.',
  ],
])(
  'an answer that is typed into the request is the result: %s',
  async (_, status, type, preview) => {
    await using space = workspace();
    await space.delegate('Check the prices', 5);
    await perform(extendWait, { file: usualFile, minutes: 9 }, space.call);
    setStatus(space.folder, usualFile, status);
    writeFiles(space.folder, { [usualFile]: type(space.text()) });
    expect(await perform(listDelegations, {}, space.call)).toMatchObject([
      { status: 'completed', result: usualFile, preview },
    ]);
  },
);

test('a hand-written request is answered in place, and a result file that follows counts first', async () => {
  const request = '---\nstatus: pending\n---\nCheck the prices\n';
  await using space = workspace({ [usualFile]: request });
  const previews = async () =>
    (await perform(listDelegations, {}, space.call)).map(({ preview }) => preview);
  expect(await previews()).toEqual(['']);
  writeFiles(space.folder, { [usualFile]: `${request}See the file.` });
  setStatus(space.folder, usualFile, 'done\nreview_output: out.md');
  expect(await previews()).toEqual(['See the file.']);
  writeFiles(space.folder, { 'out.md': 'Fine' });
  expect(await previews()).toEqual(['Fine']);
});
