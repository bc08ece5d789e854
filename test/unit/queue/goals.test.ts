import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexById } from '../../../src/features/queue/blocks';
import { dayOf } from '../../../src/base/day';
import { Ledger } from '../../../src/core/spend/ledger';
import { TicketCosts } from '../../../src/features/queue/ticket-costs';
import { Board } from '../../../src/features/queue/board';
import { dueEndings, withTickets, type Handout } from '../../../src/features/queue/handouts';
import {
  addTicket,
  replyToTicket,
  updateTicket,
} from '../../../src/features/queue/operations/tickets';
import { outcomeOf } from '../../../src/features/queue/outcome';
import { readTicket } from '../../../src/features/queue/read-ticket';
import { isLate, standingOf } from '../../../src/features/queue/standing';
import { boardWith, desk, ticket } from './board';

const read = (id: string, fields: string, body = '') =>
  readTicket(`---\nid: ${id}\n${fields}\n---\n${body}`, { file: `queue/${id}.md`, folders: [] });

test.each([
  'due: 2027-03-01',
  'Due: 2027/3/1',
  '마감: 2027년 3월 1일',
  '期限: ２０２７年３月１日',
  'due_date: March 1, 2027',
])('"%s" is on time through that day', (line) => {
  const card = read('a', line);
  expect([card.due, isLate(card, '2027-03-01'), isLate(card, '2027-03-02')]).toEqual([
    '2027-03-01',
    false,
    true,
  ]);
});

test('a date that could be two days is refused, or shown as unclear', async () => {
  expect(read('a', 'due: 01/02/2027')).toMatchObject({ due: undefined, unclearDue: '01/02/2027' });
  await expect(boardWith().run(addTicket, { title: 'A', due: '01/02/2027' })).rejects.toThrow(
    'not one clear day',
  );
});

test('a goal counts its children but not the dropped, and costs all that is below it', async () => {
  const board = boardWith({
    ...ticket('g'),
    ...ticket('a', 'parent: g\nstatus: done'),
    ...ticket('b', 'parent: G'),
    ...ticket('c', 'parent: g\nstatus: dropped\nstarted: 2020-01-01'),
    ...ticket('d', 'parent: b'),
  });
  expect((await board.list()).find(({ id }) => id === 'g')!.progress).toEqual({
    done: 1,
    total: 2,
  });
  const all = new Board(board.path);
  const ledger = new Ledger(board.path);
  const charge = (day: string, id: string, usd: number) =>
    ledger.add(day, { desk: 'writer', subject: `ticket:${id}`, usd, metered: true });
  const today = dayOf(Date.now());
  charge('2020-01-01', 'c', 2);
  charge(today, 'g', 1);
  charge(today, 'other', 8);
  const costs = new TicketCosts(board.path, all.childrenOf);
  expect(costs.of(all.require('g'))).toBe(3);
  charge(today, 'd', 4);
  costs.refresh();
  expect(costs.of(all.require('g'))).toBe(7);
  await expect(board.run(updateTicket, { id: 'g', parent: 'd' })).rejects.toThrow('part of itself');
});

test('parents that go round in a circle make no goal', async () => {
  const rows = await boardWith({ ...ticket('a', 'parent: b'), ...ticket('b', 'parent: a') }).list();
  expect(rows.map(({ progress }) => progress)).toEqual([undefined, undefined]);
});

test('a pause is neither a block nor a wait for the user, but a dropped goal is both', async () => {
  const board = boardWith({ ...ticket('g', 'paused: true'), ...ticket('a', 'parent: g') });
  const standing = async () => standingOf((await board.list()).find(({ id }) => id === 'a')!);
  expect(await standing()).toEqual({ isPaused: true, isBlocked: false, needsUser: false });
  await board.move('g', 'dropped');
  expect(await standing()).toEqual({ isPaused: false, isBlocked: true, needsUser: true });
});

test('the desk that wrote a ticket steers it, but never loosens one that it is to do', async () => {
  const board = boardWith({
    ...ticket('a', 'status: doing\nowner: writer\nby: team-lead\ncheck: test -f a'),
    ...ticket('own', 'owner: writer\nby: writer\ndone_when: Three quotes'),
  });
  const as = (name: string, input: { id: string } & object) =>
    board.run(updateTicket, input, desk(name));
  expect(await as('team-lead', { id: 'a', check: 'test -f b', paused: true })).toMatchObject({
    check: 'test -f b',
    paused: true,
  });
  await expect(as('writer', { id: 'a', paused: false })).rejects.toThrow('may pause or resume');
  await expect(as('writer', { id: 'a', check: '' })).rejects.toThrow('what proves');
  await expect(as('writer', { id: 'own', doneWhen: 'One' })).rejects.toThrow('what proves');
  await expect(as('team-lead', { id: 'a', check: '', owner: 'team-lead' })).rejects.toThrow(
    'what proves',
  );
});

test('a reply opens a blocked ticket and no other', async () => {
  const board = boardWith(ticket('a', 'status: blocked\nwaiting_on: user\nblocked_reason: Which?'));
  expect(await board.run(replyToTicket, { id: 'a', text: 'Blue.' })).toMatchObject({
    status: 'open',
  });
  expect(board.text('queue/a.md')).toMatch(/Which\?[^]*user: Blue\./);
  await expect(board.run(replyToTicket, { id: 'a', text: 'Red.' })).rejects.toThrow('not blocked');
});

test('without a summary, the outcome is the last evidence, whole', () => {
  const log = [
    'writer: Evidence: Old.',
    'writer: Evidence: Closed.\r\n\r\n  WARNING: cash runs out.',
    'office: The check passed.',
  ];
  const body = log.map((entry) => `- 2027-01-04 10:00 ${entry}\r\n`).join('');
  expect(outcomeOf(read('a', 'status: done', body))).toBe('Closed.\n\nWARNING: cash runs out.');
  expect(outcomeOf(read('a', 'outcome: Fine.', body))).toBe('Fine.');
});

test('in whatever order tickets end, each ending is told once, with one waking and one for each that stuck', () => {
  const step = fc.tuple(fc.nat(3), fc.constantFrom('doing', 'blocked', 'done', 'dropped'));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 20 }), fc.boolean(), (steps, hasGoal) => {
      const statuses = ['open', 'open', 'open', 'open'];
      const handouts: Handout[] = statuses.map((_, n) => ({
        id: `t${n}`,
        desk: 'chief',
        work: 'w',
        timesTold: 0,
      }));
      const told: string[] = [];
      let wakings = 0;
      for (const [n, status] of [...steps, ...statuses.map((_, n) => [n, 'done'] as const)]) {
        if (!['done', 'dropped'].includes(statuses[n]!)) statuses[n] = status;
        const cards = statuses.map((each, at) =>
          read(`t${at}`, `status: ${each}\nowner: writer\nparent: ${hasGoal ? 'g' : 'none'}`),
        );
        const lookUp = indexById([...cards, read('g', 'owner: chief')]);
        const due = dueEndings(withTickets(handouts, lookUp), lookUp);
        wakings += Math.sign(due.length);
        for (const { handout, ending } of due)
          told.push(`${(handout.told = ending)} ${handout.id}`);
      }
      expect(new Set(told).size).toBe(told.length);
      expect(told.filter((line) => line.startsWith('ended'))).toHaveLength(4);
      expect(wakings).toBe(1 + told.filter((line) => line.startsWith('stuck')).length);
    }),
    { seed: 20270104, numRuns: 200 },
  );
});
