import { expect, test } from 'vitest';
import { addDays, dayOf } from '../../../src/base/day';
import { Ledger } from '../../../src/core/spend/ledger';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const warning = 'WARNING: cash runs out on 20 February';
const files = { ...agent('chief'), ...agent('cfo') };
const ticket = (id: string, fields: string) => ({
  [`queue/${id}.md`]: `---\nid: ${id}\ntitle: Ticket ${id}\n${fields}\n---\n`,
});
const ids = (list: { id: string }[]) => list.map(({ id }) => id);

test("the status, the report and the chief's tool all tell a desk's warning and its files", async () => {
  await using team = await openTeam({
    files,
    trust: ['--edits'],
    script: ({ desk, prompt, calls }) => {
      if (desk === 'chief') return calls[0]?.text ?? call('mcp__desks__status', {});
      const id = /your ticket, id "(.*?)"/.exec(prompt)?.[1];
      const steps = [
        call('Write', { file_path: 'close.md', content: 'Cash' }),
        call('mcp__desks__finish_ticket', { id, evidence: warning }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });
  const { id } = await team.desks('queue', 'add', 'December close', '--owner', 'cfo');
  await team.desks('up');
  await expect
    .poll(async () => (await team.desks('status')).done)
    .toMatchObject([{ id, title: 'December close', outcome: warning, files: ['close.md'] }]);

  const told = [
    (await team.run(['status'])).stdout,
    (await team.desks('report')).text,
    (await team.desks('ask', 'chief', 'How do we stand?')).answer,
  ];
  for (const text of told) expect(text).toMatch(/unverified.*\n.*cash runs out.*\n.*close\.md/);
  const hasTool = (name: string) =>
    team.requests.find(({ desk }) => desk === name)!.tools.includes('mcp__desks__status');
  expect([hasTool('chief'), hasTool('cfo')]).toEqual([true, false]);

  const [change] = await team.desks('changes');
  await team.desks('undo', change.id);
  await team.desks('down');
  const { done } = JSON.parse((await team.runAlone(['status', '--json'])).stdout);
  expect(done).toMatchObject([{ id, outcome: warning, files: [] }]);
});

test('work for a message shows while it runs, and then with its words and files', async () => {
  const held = latch();
  await using team = await openTeam({
    files,
    trust: ['--edits'],
    script: async ({ calls }) => {
      await held.opened;
      return calls.length ? 'It is saved.' : call('Write', { file_path: 'plan.md', content: 'A' });
    },
  });
  await team.desks('send', 'cfo', 'Write a plan');
  await expect
    .poll(async () => (await team.desks('status')).working)
    .toMatchObject([{ desk: 'cfo', state: 'working' }]);
  held.open();
  await expect
    .poll(() => team.desks('status'))
    .toMatchObject({
      working: [],
      done: [{ title: 'Write a plan', outcome: 'It is saved.', files: ['plan.md'] }],
    });
});

test('a job that runs often is told by its latest answer', async () => {
  let runs = 0;
  const jobs = { digest: { desk: 'cfo', prompt: 'Sum up.' } };
  await using team = await openTeam({
    files: { ...files, '.claude/desks.json': JSON.stringify({ jobs }) },
    script: () => `Digest ${++runs}`,
  });
  await team.desks('run', 'digest');
  const { text } = await team.desks('run', 'digest');
  expect((await team.desks('status')).done).toMatchObject([{ title: 'digest', outcome: text }]);
});

test('each ticket that waits for the user stands once, with or without an office', async () => {
  await using team = await openTeam({
    files: {
      ...files,
      ...ticket('mine', 'status: open\nowner: user\ndue: 2020-02-15'),
      ...ticket('later', 'status: open\nowner: user\nblocked_by: [stuck]'),
      ...ticket('stuck', 'status: blocked\nowner: cfo\nwaiting_on: user\nstarted: 2020-01-01'),
      ...ticket('bank', 'status: blocked\nowner: cfo\nwaiting_on: the bank'),
      ...ticket('paused', 'status: open\nowner: cfo\npaused: true'),
      ...ticket('next', 'status: open\nowner: cfo\nblocked_by: [mine]'),
    },
  });
  const alone = JSON.parse((await team.runAlone(['status', '--json'])).stdout);
  expect(alone.needs).toMatchObject([
    { id: 'mine', wants: 'task', isLate: true },
    { id: 'stuck', wants: 'stuck' },
  ]);
  expect(ids(alone.blocked).sort()).toEqual(['bank', 'later', 'next', 'stuck']);

  const { needs } = await team.office();
  await expect.poll(() => needs.list()).toHaveLength(1);
  expect((await team.desks('status')).needs).toHaveLength(2);
  expect((await team.desks('report')).text).toMatch(
    /Waiting for you \(2\)[^]*Blocked \(3\)[^]*Waiting their turn \(1\)/,
  );
});

test('--since chooses the results and the days, and a goal has the cost of all its days', async () => {
  const [today, weekMs] = [dayOf(Date.now()), 7 * 86_400_000];
  const finished = (ago: number) =>
    `status: done\nparent: goal\nstarted: 2020-01-01\nfinished: ${new Date(Date.now() - ago).toISOString()}`;
  await using team = await openTeam({
    files: {
      ...files,
      ...ticket('goal', 'status: open\nowner: chief'),
      ...ticket('old', finished(weekMs)),
      ...ticket('new', finished(1000)),
      ...ticket('next', 'status: open\nparent: goal\nowner: cfo'),
    },
  });
  const ledger = new Ledger(team.folder);
  const charge = (back: number, id: string, usd: number) =>
    ledger.add(addDays(today, -back), { desk: 'cfo', subject: `ticket:${id}`, usd, metered: true });
  charge(40, 'new', 4);
  charge(7, 'old', 2);
  charge(0, 'new', 1);

  expect(await team.desks('status')).toMatchObject({
    done: [{ id: 'new', costUsd: 5 }],
    goals: [{ id: 'goal', done: 2, total: 3, costUsd: 7 }],
    costUsd: 1,
  });
  const longer = await team.desks('status', '--since', '8d');
  expect([ids(longer.done), longer.costUsd]).toEqual([['new', 'old'], 3]);
  expect(await team.run(['status', '--since', '01/02/2027'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a time'),
  });
});

test('a ticket whose owner is no desk is told as blocked', async () => {
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: mina'), ...ticket('t2', 'owner: a') },
  });
  const { blocked } = await team.desks('status');
  expect(blocked).toMatchObject([{ id: 't1', why: expect.stringContaining('mina') }]);
});
