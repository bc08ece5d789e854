import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markUnsaved } from '../../../src/base/unsaved';
import { attachBytes, withAttachments } from '../../../src/features/attachments';
import { Approvals } from '../../../src/features/job/approvals';
import { requireJob } from '../../../src/features/job/job';
import { stopAllDesks } from '../../../src/core/desk/operations';
import { answerNeed } from '../../../src/core/needs/operations';
import { latch } from '../../support/fake/office';
import { openComputers } from '../../support/fake/two-computers';
import type { TestScript } from '../../support/office';
import { finish, openings, statusOf, ticket, ticketOf } from '../../support/queue';

const soon = { timeout: 30_000 };
const handoff = 'desks/a/HANDOFF.md';
type Computer = Awaited<ReturnType<typeof openComputers>>['laptop'];

const finishing = (): TestScript => (request) => {
  const id = ticketOf(request);
  return id && request.calls.length === 0 ? finish(id) : 'Done.';
};

async function choose(computer: Computer, title: string, choice: string) {
  await expect.poll(computer.titles, soon).toContain(title);
  const need = (await computer.needs()).find((one) => one.title.includes(title))!;
  await (await computer.connect()).call(answerNeed, { id: need.id, choice });
  return need;
}

async function meet(first: Computer, second: Computer) {
  for (const computer of [first, second, first]) await computer.sync();
}

test('tickets, decisions and handoffs merge, and uncommitted work is left as it is', async () => {
  const memory = (day: string, ...lines: string[]) =>
    `# a\n\nLast updated: ${day}\n\n## Lessons\n\n- Old\n${lines.map((line) => `- ${line}\n`).join('')}`;
  await using both = await openComputers({
    ...ticket('T1', 'status: open\nowner: user'),
    [handoff]: memory('2025-01-01'),
    'draft.md': 'one',
  });
  const { desktop, laptop } = both;
  laptop.write({ 'draft.md': 'mine', 'staged.md': 'mine' });
  laptop.git('add', 'staged.md');
  desktop.write({
    ...ticket('T1', 'status: open\nowner: user\npriority: high'),
    [handoff]: memory('2025-01-02', 'From the desktop'),
    'queue/decisions/d1-walnut.md': '# Use walnut\n',
  });
  laptop.write({
    ...ticket('T1', 'status: blocked\nowner: user'),
    [handoff]: memory('2025-01-03', 'From the laptop'),
  });
  await meet(desktop, laptop);

  expect(laptop.board()).toEqual(desktop.board());
  expect(desktop.read('queue/T1.md')).toContain('status: blocked\nowner: user\npriority: high\n');
  expect(desktop.read(handoff)).toMatch(
    /^# a\n\nLast updated: \S+\n\n## Lessons\n\n- Old\n(- From.*\n){2}$/,
  );
  expect(laptop.has('queue/decisions/d1-walnut.md')).toBe(true);
  expect(laptop.git('status', '--short')).toBe('M draft.md\nA  staged.md');
  expect(desktop.read('draft.md')).toBe('one');
  expect((await desktop.titles()) + (await laptop.titles())).not.toMatch(/Both|Sync/);
});

test("a ticket's attachments go with it, and no others do", async () => {
  await using both = await openComputers(ticket('T1', 'status: open\nowner: user'));
  const { desktop, laptop } = both;
  const attach = ({ folder }: Computer, name: string) =>
    attachBytes(folder, name, Buffer.from(name));
  const [quote, onBoth] = [attach(laptop, '견적 [1].txt'), attach(laptop, 'both.txt')];
  const inChat = attach(laptop, 'private.txt');
  attach(desktop, 'both.txt');
  await laptop.sync();
  await laptop.desks('queue', 'update', 'T1', '--body', withAttachments('See', [quote, onBoth]));
  await meet(laptop, desktop);

  expect([desktop.read(quote), desktop.has(inChat)]).toEqual(['견적 [1].txt', false]);
  expect(desktop.board()).toEqual(laptop.board());
  expect(desktop.git('status', '--short') + laptop.git('status', '--short')).toBe('');
  expect((await desktop.titles()) + (await laptop.titles())).not.toMatch(/Sync/);
});

test('a true conflict is shown once, with both sides, and either can be kept', async () => {
  await using both = await openComputers(ticket('T1', 'status: open\ndue: 2099-01-01'));
  const { desktop, laptop } = both;
  desktop.write(ticket('T1', 'status: open\ndue: 2099-02-02'));
  await desktop.sync();
  laptop.write(ticket('T1', 'status: open\ndue: 2099-03-03'));
  await meet(laptop, desktop);
  expect(await desktop.titles()).toBe('');
  await laptop.close();

  const need = await choose(laptop, 'Both computers changed "Due" in Ticket T1', 'ours');
  expect(need.facts?.map(({ text }) => text)).toEqual(['2099-03-03', '2099-02-02', '2099-02-02']);
  await expect.poll(() => laptop.read('queue/T1.md')).toContain('2099-03-03');
  await meet(laptop, desktop);
  expect(desktop.read('queue/T1.md')).toContain('2099-03-03');
  expect(await laptop.titles()).toBe('');
});

test('a desk that is renamed here is offered to the other computer, which is asked too', async () => {
  await using both = await openComputers(ticket('T1', 'status: open\nowner: a'));
  const { desktop, laptop } = both;
  desktop.write({ 'draft.md': 'mine' });
  await desktop.desks('rename', 'a', '購買');
  await meet(desktop, laptop);
  expect(laptop.has('.claude/agents/購買.md')).toBe(false);

  const need = await choose(desktop, 'Your other computers lack', 'send');
  expect(need.action).toBe('.claude/agents/a.md\n.claude/agents/購買.md');
  await expect.poll(() => desktop.git('status', '-sb'), soon).toMatch(/^##.*main\n\?\? draft.md$/);
  expect(await desktop.titles()).toBe('');
  await expect(laptop.sync()).rejects.toThrow('waits for your yes');
  await choose(laptop, "changed the team's setup", 'theirs');
  await expect.poll(() => laptop.has('.claude/agents/購買.md'), soon).toBe(true);
});

test('a ticket that is moved or removed on one side keeps the edit of the other', async () => {
  const page = (fields: string) => `---\nid: T1\n${fields}---\n`;
  await using both = await openComputers({
    'queue/open/T1.md': page(''),
    'queue/done/.keep': '',
    ...ticket('T2'),
  });
  const { desktop, laptop } = both;
  renameSync(
    path.join(desktop.folder, 'queue/open/T1.md'),
    path.join(desktop.folder, 'queue/done/T1.md'),
  );
  rmSync(path.join(desktop.folder, 'queue/T2.md'));
  await desktop.sync();
  laptop.write({
    'queue/open/T1.md': page('labels: [wood]\n'),
    ...ticket('T2', undefined, 'More\n'),
  });
  await meet(laptop, desktop);
  expect(desktop.git('ls-files', 'queue/*.md')).toBe('queue/T2.md\nqueue/done/T1.md');
  expect(desktop.read('queue/done/T1.md')).toContain('wood');
  expect(await laptop.titles()).toBe('Both computers changed the same text in Ticket T2.');
});

test('what would overwrite work waits, and a file that git cannot merge is asked about', async () => {
  await using both = await openComputers({ 'prices.md': 'one\n' });
  const { desktop, laptop } = both;
  desktop.write({ 'prices.md': 'two\n' });
  desktop.git('commit', '-m', 'Prices', 'prices.md');
  desktop.git('push');
  const saved = markUnsaved(path.join(laptop.folder, 'prices.md'));
  await expect(laptop.sync()).rejects.toThrow('unsaved changes');
  saved();
  laptop.write({ 'prices.md': 'three\n' });
  await expect(laptop.sync()).rejects.toThrow('prices.md, which has uncommitted changes');
  laptop.git('commit', '-m', 'Mine', 'prices.md');
  await expect(laptop.sync()).rejects.toThrow('Both computers changed prices.md');
  expect([laptop.read('prices.md'), laptop.git('status', '--short')]).toEqual(['three\n', '']);

  await choose(laptop, 'Both computers changed prices.md', 'theirs');
  await expect.poll(() => laptop.read('prices.md'), soon).toBe('two\n');
  // The user's own commit is theirs to publish.
  await expect(laptop.sync()).rejects.toThrow('other unpushed commits');
  laptop.git('push');
  await laptop.sync();
});

test('a commit that was taken off the remote is not pushed back', async () => {
  await using both = await openComputers();
  const { desktop, laptop } = both;
  const before = laptop.git('rev-parse', 'HEAD');
  desktop.write(ticket('T1'));
  await desktop.sync();
  laptop.git('push', '--force', 'origin', `${before}:main`);
  await expect(desktop.sync()).rejects.toThrow('history was rewritten');
  expect(laptop.git('ls-remote', 'origin', 'main')).toContain(before);
});

test('nothing is approved by arriving: neither settings nor a check', async () => {
  await using both = await openComputers({}, finishing);
  const { desktop, laptop } = both;
  desktop.agent.canSandbox = false;
  const settings = '{"permissions": {"allow": ["Bash"]}}';
  laptop.write(ticket('T1', 'status: open\nowner: a\ncheck: touch checked'));
  await laptop.sync();
  await desktop.desks('up');
  await expect.poll(desktop.titles, soon).toContain("Run a ticket's check");
  expect(desktop.has('checked')).toBe(false);

  await laptop.sync();
  laptop.write({ '.claude/settings.json': settings });
  laptop.git('add', '.claude');
  laptop.git('commit', '-m', 'Settings');
  laptop.git('push');
  await expect(desktop.sync()).rejects.toThrow("changed the team's setup");
  expect(desktop.has('.claude/settings.json')).toBe(false);
  expect((await choose(desktop, "changed the team's setup", 'theirs')).action).toContain(settings);
  await expect.poll(() => desktop.has('.claude/settings.json'), soon).toBe(true);
});

test('one computer runs the team, and after Take Over the first only ends what it has begun', async () => {
  const [begun, goOn] = [latch(), latch()];
  await using both = await openComputers(
    ticket('T1', 'status: open\nowner: a'),
    (on) => async (request) => {
      if (on === 'desktop') begun.open();
      if (on === 'desktop') await goOn.opened;
      return finishing()(request);
    },
  );
  const { desktop, laptop } = both;
  await desktop.desks('up');
  await begun.opened;
  await expect(laptop.desks('up')).rejects.toThrow('running on Desktop');
  expect(await laptop.desks('sync')).toMatchObject({
    runningOn: 'Desktop',
    elsewhere: [{ id: 'T1', computer: 'Desktop' }],
  });

  await laptop.desks('sync', 'take-over');
  // The desktop has not heard yet, and claims this one.
  desktop.write(ticket('T2', 'status: open\nowner: a'));
  goOn.open();
  await expect.poll(desktop.titles, soon).toContain('The team has moved to Laptop');
  await expect
    .poll(() => meet(desktop, laptop).then(() => statusOf(desktop, 'T2')), soon)
    .toBe('done');
  expect(await statusOf(laptop, 'T1')).toBe('done');
  expect([desktop, laptop].map(({ requests }) => openings(requests).map(ticketOf))).toEqual([
    ['T1'],
    ['T2'],
  ]);

  await laptop.desks('down');
  await desktop.desks('up');
  await desktop.sync();
  expect(await laptop.sync()).toMatchObject({ runningOn: 'Desktop' });
});

test('offline, new work waits for the word of the user', async () => {
  await using both = await openComputers({}, finishing);
  const { desktop } = both;
  await desktop.desks('up');
  await desktop.sync();
  desktop.setOnline(false);
  desktop.write(ticket('T1', 'status: open\nowner: a'));
  await expect.poll(desktop.titles, soon).toContain('New work waits');
  expect(desktop.requests).toEqual([]);
  await choose(desktop, 'New work waits', 'go-on');
  await expect.poll(() => statusOf(desktop, 'T1'), soon).toBe('done');

  desktop.setOnline(true);
  await desktop.sync();
  expect(await desktop.titles()).not.toMatch(/Sync|waits/);
});

test('a scheduled time has its run on one computer only', async () => {
  const digest = { desk: 'a', prompt: 'Sum up.', on: { cron: '0 0 1 1 *' } };
  await using both = await openComputers(
    { '.claude/desks.json': JSON.stringify({ jobs: { digest } }) },
    () => () => 'Done.',
  );
  const { desktop, laptop } = both;
  // Both approved it before its last time came.
  for (const computer of [desktop, laptop]) {
    await computer.close();
    const [approvals, job] = [
      new Approvals(computer.folder),
      requireJob(computer.folder, 'digest'),
    ];
    approvals.decide('digest', job, true);
    approvals.of('digest', job)!.scheduledTo = 0;
    approvals.save();
    approvals.flush();
  }
  await desktop.desks('up');
  await expect.poll(() => desktop.desks('jobs', 'runs'), soon).toMatchObject([{ state: 'done' }]);
  await laptop.desks('sync', 'take-over');
  await meet(laptop, desktop);
  expect(await laptop.desks('jobs', 'runs')).toEqual([]);
});

test('Stop Everything finds out that the team has just moved to the other computer', async () => {
  await using both = await openComputers();
  const { desktop, laptop } = both;
  await desktop.desks('up');
  await desktop.sync();
  await laptop.desks('sync', 'take-over');
  await (await desktop.connect()).call(stopAllDesks, {});
  await expect.poll(desktop.titles, soon).toContain('The team is still running on Laptop.');
});
