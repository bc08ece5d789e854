import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExchangeLog } from '../../../src/core/exchange/records';
import { stateFolder } from '../../../src/base/state';
import { recordDecision } from '../../../src/features/queue/operations/decisions';
import { writeReport } from '../../../src/features/today/operations';
import { periodAround, periodKinds } from '../../../src/features/today/period';
import { writeFiles } from '../../support/folder';
import { boardWith, ticket } from '../queue/board';

const sections = (text: string) =>
  Object.fromEntries(text.split('\n## ').map((part) => [part.split(' (')[0], part]));

test("a day's report tells what was done, blocked, decided, unanswered and waits for the user", async () => {
  using board = boardWith({
    ...ticket('now', 'status: open\nowner: writer'),
    ...ticket('old', 'status: done\nfinished: 2020-01-01'),
    ...ticket('undated', 'status: done'),
    ...ticket('stuck', 'status: blocked\nblocked_reason: No <b>key</b>\nwaiting_on: the bank'),
    ...ticket('look', 'status: review'),
  });
  await board.move('now', 'done');
  await board.run(recordDecision, { title: 'Ship on Fridays', why: 'Habit.' });
  const asked = {
    from: 'chief',
    fromDesk: true,
    to: 'writer',
    question: 'When?',
    answer: null,
    awaited: true,
  };
  const failed = { state: 'failed', reason: 'It crashed.', at: { queued: Date.now() } } as const;
  new ExchangeLog(stateFolder(board.path)).append('x', { ...asked, ...failed });

  const { file, text } = await board.run(writeReport, {});
  expect(board.text(file!)).toContain(text);
  expect(sections(text)).toMatchObject({
    'Waiting for you': expect.stringContaining('(1)\n\n- [Ticket look](<../look.md>) · to review'),
    Done: expect.stringMatching(/\(1\)\n\n- \[Ticket now\].* writer · unverified\n\n.*no date: 1/),
    Blocked: expect.stringContaining('No \\<b\\>key\\</b\\> · waiting on the bank'),
    Decided: expect.stringMatching(/Ship on Fridays.*grounds not verified/),
    Unanswered: expect.stringContaining('chief → writer: When? · It crashed.'),
    'Estimated spend': expect.stringContaining('$0.00'),
  });
  const earlier = await board.run(writeReport, {
    period: 'quarter',
    at: new Date(2020, 2, 31).getTime(),
  });
  expect([earlier.file, sections(earlier.text).Done]).toEqual([
    'queue/reports/2020-Q1.md',
    expect.stringContaining('Ticket old'),
  ]);
});

test('a report replaces its earlier self, unless someone has written in it', async () => {
  using board = boardWith(ticket('a'));
  const write = async () => (await board.run(writeReport, { at: 0 })).file!;
  const file = await write();
  await board.move('a', 'review');
  expect(await write()).toBe(file);

  const annotated = `My note\n${board.text(file)}`;
  writeFiles(board.path, { [file]: annotated });
  expect(await write()).toBe(file.replace('.md', '_2.md'));
  expect(board.text(file)).toBe(annotated);
});

test('weeks are numbered as in ISO 8601', () => {
  const weekOf = (day: string) => periodAround('week', Date.parse(`${day}T12:00`)).name;
  expect(['2027-01-03', '2027-01-04', '2024-12-30'].map(weekOf)).toEqual([
    '2026-W53',
    '2027-W01',
    '2025-W01',
  ]);
});

test('periods hold their time, and follow one another without a gap', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...periodKinds),
      fc.integer({ min: 1e12, max: 3e12 }),
      (kind, time) => {
        const { start, end, name } = periodAround(kind, time);
        expect(start <= time && time < end).toBe(true);
        expect(periodAround(kind, end - 1).name).toBe(name);
        expect(periodAround(kind, end).start).toBe(end);
      },
    ),
  );
});
