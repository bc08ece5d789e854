import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  claimTicket,
  listTickets,
  updateTicket,
} from '../../../src/features/queue/operations/tickets';
import { agendaOf } from '../../../src/features/queue/agenda';
import { findCycles, indexById } from '../../../src/features/queue/blocks';
import { afterCheck } from '../../../src/features/queue/lifecycle';
import { readTicket } from '../../../src/features/queue/read-ticket';
import type { Card } from '../../../src/features/queue/ticket';
import { changeTicket } from '../../../src/features/queue/write';
import { loadTeam } from '../../../src/core/team/team';
import { agent, writeFiles } from '../../support/folder';
import { boardWith, desk, ticket } from './board';

const card = (id: number, blockedBy: number[]): Card => ({
  id: `t${id}`,
  file: `t${id}.md`,
  title: '',
  status: 'open',
  owner: null,
  priority: 'normal',
  labels: [],
  blockedBy: blockedBy.map((other) => `t${other}`),
});

test('the second claimer is told who was first', async () => {
  using board = boardWith(ticket('a'));
  await board.run(claimTicket, { id: 'a' }, desk('writer'));
  for (const as of ['chief', 'writer']) {
    await expect(board.run(claimTicket, { id: 'a', as })).rejects.toThrow('claimed by writer');
  }
});

test("a desk cannot claim another's ticket, or claim for another", async () => {
  using board = boardWith(ticket('a', 'owner: chief'));
  const claim = (as?: string) => board.run(claimTicket, { id: 'a', as }, desk('writer'));
  await expect(claim()).rejects.toThrow('belongs to chief');
  await expect(claim('chief')).rejects.toThrow('only for itself');
});

test('blockers hold a ticket until they are done, and it says on whom it waits', async () => {
  using board = boardWith({ ...ticket('a', 'owner: chief'), ...ticket('b', 'blocked_by: [a]') });
  const claim = () => board.run(claimTicket, { id: 'b', as: 'writer' });
  expect((await board.list())[1]?.block).toEqual({
    waitsItsTurn: true,
    why: 'Waits for a (Ticket a).',
    on: ['chief'],
  });
  await expect(claim()).rejects.toThrow('Waits for a');
  await board.move('a', 'dropped');
  await expect(claim()).rejects.toThrow('which was dropped');
  await board.move('a', 'done');
  expect(await claim()).toMatchObject({ status: 'doing' });
});

test('a done whose check has yet to run releases nobody', async () => {
  using board = boardWith({
    ...ticket('a', 'status: doing\nowner: chief\ncheck: exit 1'),
    ...ticket('b', 'blocked_by: [a]'),
  });
  expect(await board.move('a', 'done')).toMatchObject({ proof: 'pending' });
  await expect(board.run(claimTicket, { id: 'b', as: 'writer' })).rejects.toThrow('Waits for a');
});

test('"verified: true" counts only as the office wrote it, with or without an office running', async () => {
  using board = boardWith({
    ...ticket('a', 'status: doing\nowner: chief\ncheck: npm test'),
    ...ticket('b', 'blocked_by: [a]'),
  });
  const passed = { passed: true, ending: 'exit code 0', output: '' };
  await changeTicket(board.path, 'a', (current) => afterCheck(current, passed, Date.now()));
  const proved = board.text('queue/a.md');
  const proofOf = (text: string) => readTicket(text, { file: 'queue/a.md', folders: [] }).proof;

  expect([proved, proved.replaceAll('\n', '\r\n')].map(proofOf)).toEqual(['verified', 'verified']);
  expect(proofOf(proved.replace('id: a', 'id: copy'))).toBe('pending');
  expect(proofOf(proved.replace('npm test', 'npm run e2e'))).toBe('pending');
  expect(proofOf(proved.replace('check: npm test\n', ''))).toBe('unverified');

  writeFiles(board.path, { 'queue/a.md': proved.replace(/^seal: .*\n/m, '') });
  await expect(board.run(claimTicket, { id: 'b', as: 'writer' })).rejects.toThrow('Waits for a');
});

test("a project's desk owns its tickets under both of its names", async () => {
  using board = boardWith({
    '.claude/desks.json': '{"projects": ["app"]}',
    'app/.claude/agents/dev.md': '---\nname: dev\ndescription: Code\n---\n',
    ...ticket('a', 'status: open\nowner: dev'),
    ...ticket('b', 'status: doing\nowner: app/dev'),
    ...ticket('c', 'status: open\nowner: app/dev'),
  });
  const { work } = agendaOf(await board.list(), loadTeam(board.path));
  expect(work.get('dev')?.map(({ id }) => id)).toEqual(['b', 'a', 'c']);
  expect(await board.run(claimTicket, { id: 'c' }, desk('dev'))).toMatchObject({ status: 'doing' });

  const input = { id: 'b', status: 'review' };
  await expect(board.run(updateTicket, input, desk('writer'))).rejects.toThrow('claimed by');
  expect(await board.run(updateTicket, input, desk('dev'))).toMatchObject({ status: 'review' });
});

test('a ticket blocked after its blockers were done stays blocked', async () => {
  using board = boardWith({ ...ticket('a', 'status: done'), ...ticket('b', 'blocked_by: [a]') });
  await board.run(claimTicket, { id: 'b' }, desk('writer'));
  const input = { id: 'b', status: 'blocked', reason: 'No password.' };
  const { block } = await board.run(updateTicket, input, desk('writer'));
  expect(block).toEqual({ why: 'No password.', on: ['user'] });
  await board.move('b', 'open');
  expect(board.text('queue/b.md')).not.toMatch(/waiting_on|blocked_reason/);
});

test('a cycle is reported where it exists, and refused where it would be made', async () => {
  using board = boardWith({
    ...ticket('a', 'blocked_by: [b]'),
    ...ticket('b', 'blocked_by: [a]'),
    ...ticket('c'),
    ...ticket('d', 'blocked_by: [c]'),
  });
  expect((await board.list())[0]?.block?.why).toContain('a → b → a');
  await expect(board.run(updateTicket, { id: 'c', blockedBy: ['d'] })).rejects.toThrow('c → d → c');
});

test('a desk cannot skip the check, weaken it, or take over work in progress', async () => {
  using board = boardWith(ticket('a', 'status: doing\nowner: writer\ncheck: npm test'));
  const update = (by: string, more: object) =>
    board.run(updateTicket, { id: 'a', ...more }, desk(by));
  await expect(update('writer', { status: 'done' })).rejects.toThrow('finish it');
  await expect(update('writer', { check: '' })).rejects.toThrow('Only the user');
  await expect(update('writer', { status: 'blocked' })).rejects.toThrow('reason');
  await expect(update('team-lead', { owner: 'team-lead' })).rejects.toThrow('claimed by writer');
  expect(await update('chief', { owner: 'team-lead' })).toMatchObject({ status: 'open' });
});

test('a cycle is found exactly when no order of work could finish every ticket', () => {
  const graph = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(graph, (edges) => {
      const cards = edges.map((blockers, id) => card(id, blockers));
      let left = cards;
      for (let round = 0; round < cards.length; round++) {
        const waiting = new Set(left.map(({ id }) => id));
        left = left.filter(({ blockedBy }) => blockedBy.some((id) => waiting.has(id)));
      }
      expect(findCycles(cards, indexById(cards)).size > 0).toBe(left.length > 0);
    }),
  );
});

test('a very long chain of blockers is followed to its end', () => {
  const ring = Array.from({ length: 20_000 }, (_, id) => card(id, [(id + 1) % 20_000]));
  expect(findCycles(ring, indexById(ring)).size).toBe(20_000);
});

test("the user's own tickets go to no desk, not even to one named user", async () => {
  using board = boardWith({ ...agent('user'), ...ticket('a', 'status: open\nowner: user') });
  const { work, strays } = agendaOf(await board.list(), loadTeam(board.path));
  expect([work.size, strays]).toEqual([0, []]);
});

test('a list for a misspelt owner names the near match', async () => {
  using board = boardWith(ticket('a', 'status: open\nowner: writer'));
  await expect(board.run(listTickets, { owner: 'wirter' })).rejects.toThrow('mean "writer"');
  expect(await board.run(listTickets, { owner: 'Kim' })).toEqual([]);
  expect(await board.run(listTickets, { owner: 'Chief' })).toEqual([]);
});

test('an empty list for the user is not taken for a slip', async () => {
  using board = boardWith(agent('user-research'));
  expect(await board.run(listTickets, { owner: 'user' })).toEqual([]);
});
