import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byUrgency } from '../../../src/features/queue/blocks';
import { Board } from '../../../src/features/queue/board';
import { readBody, withDescription } from '../../../src/features/queue/body';
import { withNote } from '../../../src/features/queue/edit-ticket';
import { moveBack } from '../../../src/features/queue/move-back';
import {
  beginTicket,
  editTicket,
  holdTicket,
} from '../../../src/features/queue/operations/editing';
import { updateTicket } from '../../../src/features/queue/operations/tickets';
import { placeAt } from '../../../src/features/queue/order';
import { readTicket } from '../../../src/features/queue/read-ticket';
import { sealOf } from '../../../src/features/queue/seal';
import { isHeld } from '../../../src/features/queue/ticket';
import { priorities } from '../../../src/features/queue/vocabulary';
import { changeTicket } from '../../../src/features/queue/write';
import { boardWith, desk, ticket } from './board';

const read = (text: string) => readTicket(text, { file: 'queue/a.md', folders: [] });
const seeded = { seed: 20270104, numRuns: 300 };

test('a new description changes only its own bytes', async () => {
  const file = (text: string) =>
    `\uFEFF---\r\n# Ask Mina\r\nid: a\r\n---\r\n\r\n${text}\r\n\r\n## 기록\r\n\r\n- 2027-01-04 09:00 writer: One\r\n  two\r\n`;
  using board = boardWith({ 'queue/a.md': file('Old') });
  await board.run(editTicket, { id: 'a', description: { text: '새 설명\n\n## Why\n' } });
  expect(board.text('queue/a.md')).toBe(file('새 설명\r\n\r\n## Why'));
  expect(readBody(read(board.text('queue/a.md')).body)).toEqual({
    description: '새 설명\n\n## Why',
    other: '',
    log: [{ at: '2027-01-04 09:00', by: 'writer', text: 'One\ntwo' }],
  });
});

test('what a desk ticked while the user typed is kept', async () => {
  using board = boardWith(ticket('a', 'status: doing', 'Linen\n- [x] ask\n'));
  const description = { was: 'Linen\n- [ ] ask', text: 'Cotton\n- [ ] ask' };
  await board.run(editTicket, { id: 'a', description });
  expect(board.text('queue/a.md')).toMatch(/---\nCotton\n- \[x] ask\n$/);
});

test('an edit is refused where it would write over a change that the user has not seen', async () => {
  using board = boardWith(ticket('a', 'status: open\ndone_when: Theirs', 'Hemp\n'));
  const before = board.text('queue/a.md');
  for (const edit of [
    { description: { was: 'Linen', text: 'Cotton' } },
    { doneWhen: 'Mine', was: { doneWhen: '' } },
  ]) {
    await expect(board.run(editTicket, { id: 'a', ...edit })).rejects.toThrow('changed elsewhere');
  }
  expect(board.text('queue/a.md')).toBe(before);
  await board.run(editTicket, { id: 'a', title: 'Mine', was: { doneWhen: '' } });
  expect(board.text('queue/a.md')).toContain('title: Mine');
});

test('on a Backlog.md board, the description is what its markers hold', async () => {
  using board = boardWith({ 'backlog/config.yml': '', 'backlog/tasks/task-1 - A.md': '# A' });
  const { file } = await board.run(beginTicket, { title: 'B' });
  await board.run(editTicket, { id: file, description: { text: 'Linen' }, note: 'Soon' });
  expect(board.text(file)).toContain('BEGIN -->\nLinen\n<!-- SECTION');
  const { body } = read(`${board.text(file)}\n## Acceptance Criteria\n- [ ] #1 Soft\n`);
  expect(readBody(body)).toMatchObject({
    description: 'Linen',
    other: '## Acceptance Criteria\n- [ ] #1 Soft',
    log: [{ text: 'Soon' }],
  });
});

test.each(['---\nstatus: done\n---', '<<<<<<< a\n=======\n>>>>>>> b'])(
  'the description %j is refused, where it would change how the file reads',
  (text) => expect(() => withDescription('# Plain\n', { text })).toThrow('would read as'),
);

test('any description reads back, and leaves the fields and the log', () => {
  const lines = fc.array(fc.constantFrom('', '한글', '## Log', '- a', '  b', '---', '# H', 'x: y'));
  const prose = lines.map((all) =>
    all
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
  );
  const heads = fc.constantFrom('---\nid: a\n---\n', '---\r\nid: a\r\n---\r\n', '---\nid: a\n---');
  fc.assert(
    fc.property(heads, prose, prose, fc.boolean(), (head, first, second, hasLog) => {
      const start = hasLog ? withNote(head, { by: 'user', text: 'Hi\n## No' }, 0) : head;
      const { body, id } = read(
        [first, second].reduce((file, text) => withDescription(file, { text }), start),
      );
      expect(id).toBe('a');
      expect(readBody(body)).toEqual({ ...readBody(read(start).body), description: second });
    }),
    seeded,
  );
});

test('a card lands where it is dropped, and no other moves even for a moment', () => {
  const order = fc.option(fc.integer({ min: -2, max: 4 }), { nil: undefined });
  const cards = fc.array(fc.record({ priority: fc.constantFrom(...priorities), order }), {
    minLength: 1,
  });
  fc.assert(
    fc.property(cards, fc.array(fc.tuple(fc.nat(), fc.nat())), (fields, drags) => {
      const all = fields.map((own, at) => ({ ...read(''), ...own, file: `f${at}` }));
      for (const [from, to] of drags) {
        const others = all.toSorted(byUrgency);
        const [moved] = others.splice(from % all.length, 1);
        for (const placing of placeAt(others, moved!, to % all.length)) {
          Object.assign(
            all.find(({ file }) => file === placing.file)!,
            placing,
          );
          expect(others.toSorted(byUrgency)).toEqual(others);
        }
        expect(all.toSorted(byUrgency)).toEqual(others.toSpliced(to % all.length, 0, moved!));
      }
    }),
    seeded,
  );
});

const finished = '2027-01-02T03:04:05Z';
const seal = sealOf({ id: 'a', check: 'true', finished: Date.parse(finished) });

test.each([
  `status: done\ncheck: "true"\nstarted: 2027-01-01\nfinished: ${finished}\nverified: true\nseal: ${seal}\noutcome: Fine`,
  'status: blocked\nowner: writer\nblocked_reason: No key\nwaiting_on: the bank',
  'status: review\nowner: writer\norder: 5',
])('a move is taken back whole: %j', async (fields) => {
  using board = boardWith(ticket('a', fields));
  const now = () => ({ ...new Board(board.path).require('a'), body: '' });
  const from = now();
  await board.run(editTicket, { id: 'a', status: 'open', owner: 'chief', order: 1 });
  const to = now();
  await changeTicket(board.path, 'a', (current, { lookUp }) =>
    moveBack(current, { from, to }, lookUp, Date.now()),
  );
  expect(now()).toEqual(from);
});

test('a move is not taken back over a result that came since', () => {
  const [from, to, current] = ['review', 'open', 'done'].map((status) => ({ ...read(''), status }));
  expect(() => moveBack(current!, { from: from!, to: to! }, () => [], 0)).toThrow('already done');
});

test('a hold is renewed only while it lasts, and only by the user', async () => {
  using board = boardWith();
  const { id, ...begun } = await board.run(beginTicket, { title: 'Typed' });
  expect(isHeld({ id, ...begun }, Date.now())).toBe(true);
  expect(isHeld(await board.run(holdTicket, { id, seconds: 60 }), Date.now() + 30_000)).toBe(true);
  expect(isHeld(await board.run(holdTicket, { id, seconds: null }), Date.now() + 1e10)).toBe(true);
  await expect(board.run(holdTicket, { id, seconds: 0 }, desk('chief'))).rejects.toThrow('Only');
  await board.run(holdTicket, { id, seconds: 0 });
  expect((await board.run(holdTicket, { id, seconds: 60 })).heldUntil).toBeUndefined();
});

test('a ticket waits its turn, unless what it follows is itself stuck', async () => {
  using board = boardWith({ ...ticket('a'), ...ticket('b', 'blocked_by: [a]') });
  const block = async () => (await board.list()).find(({ id }) => id === 'b')!.block!;
  expect((await block()).waitsItsTurn).toBe(true);
  for (const status of ['blocked', 'dropped']) {
    await board.run(updateTicket, { id: 'a', status });
    expect((await block()).waitsItsTurn).toBeUndefined();
  }
});
