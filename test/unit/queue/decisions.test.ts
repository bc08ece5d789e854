import { expect, test } from 'vitest';
import {
  listDecisions,
  recordDecision,
  reopenDecision,
  settleDecision,
} from '../../../src/features/queue/operations/decisions';
import { briefingOn } from '../../../src/features/queue/decision';
import { boardWith, desk } from './board';

const vendor = { title: 'Use vendor A', why: 'It is cheapest.' };

test('a decision records why, by whom and whether it was verified, and is no ticket', async () => {
  using board = boardWith();
  const { id } = await board.run(recordDecision, vendor, desk('writer'));
  const found = await board.run(listDecisions, { text: 'CHEAPEST' });
  expect(found).toMatchObject([{ id, status: 'standing', by: 'writer', verified: false }]);
  expect(briefingOn(found)).toContain(`\n- ${id}: Use vendor A (writer, grounds not verified)`);
  expect(await board.list()).toEqual([]);
});

test('anyone reopens a decision with evidence, and the earlier reasoning stays', async () => {
  using board = boardWith();
  const { id } = await board.run(recordDecision, vendor, desk('buyer'));
  const reopen = (evidence: string) => board.run(reopenDecision, { id, evidence }, desk('writer'));
  await expect(reopen(' ')).rejects.toThrow('empty');
  const reopened = await reopen('B now costs less.');
  expect(reopened.body).toMatch(/It is cheapest\.[\s\S]*writer: Reopened\. B now costs less\./);
  expect(briefingOn([reopened])).toBeUndefined();
});

test('a reopened decision can be confirmed, and then withdrawn', async () => {
  using board = boardWith();
  const { id } = await board.run(recordDecision, vendor);
  await board.run(reopenDecision, { id, evidence: 'A raised its price.' });
  const confirmed = await board.run(settleDecision, { id, as: 'standing', why: 'So did B.' });
  expect(briefingOn([confirmed])).toContain('Use vendor A');
  const withdrawn = await board.run(settleDecision, { id, as: 'withdrawn' });
  expect(withdrawn.status).toBe('withdrawn');
  expect(withdrawn.body).toMatch(/cheapest[^]*raised[^]*So did B[^]*Withdrawn/);
  expect(briefingOn([withdrawn])).toBeUndefined();
});

test('a desk replaces a decision in one step, and only once', async () => {
  using board = boardWith();
  const { id } = await board.run(recordDecision, vendor, desk('buyer'));
  const input = { title: 'Use vendor B', why: 'Quote of today.', verified: true, replaces: id };
  await board.run(recordDecision, input, desk('writer'));
  await expect(board.run(recordDecision, input)).rejects.toThrow('already replaced');
  const briefing = briefingOn(await board.run(listDecisions, {}));
  expect(briefing).toContain('Use vendor B (writer)');
  expect(briefing).not.toContain('vendor A');
});

test("the user's decision stands against a desk's until the user agrees", async () => {
  using board = boardWith();
  const briefing = async () => briefingOn(await board.run(listDecisions, {}));
  const { id } = await board.run(recordDecision, vendor);
  const challenged = await board.run(
    reopenDecision,
    { id, evidence: 'B is less.' },
    desk('writer'),
  );
  expect(challenged).toMatchObject({ status: 'standing', challenge: 'writer: B is less.' });
  expect((await board.run(settleDecision, { id, as: 'standing' })).challenge).toBeUndefined();

  const input = { title: 'Use vendor B', why: 'Quote of today.', replaces: id };
  const proposed = await board.run(recordDecision, input, desk('writer'));
  expect(await briefing()).toContain('vendor A');
  expect(await briefing()).not.toContain('vendor B');
  await board.run(settleDecision, { id: proposed.id, as: 'standing' });
  expect(await briefing()).toContain('vendor B');
  expect(await briefing()).not.toContain('vendor A');
});

test('decisions written by hand or by other tools bind only if they are in force', async () => {
  using board = boardWith({
    'queue/decisions/1-a.md': '---\ntitle: A\nstatus: accepted\n---\n',
    'queue/decisions/2-b.md': '---\ntitle: B\nstatus: proposed\n---\n',
    'queue/decisions/3-c.md': '---\n<<<<<<< HEAD\ntitle: C\n---\n',
  });
  const decisions = await board.run(listDecisions, {});
  expect(decisions.map(({ status }) => status)).toEqual(['standing', 'proposed', 'broken']);
});

test('a briefing has the newest 200 decisions, and says that there are more', () => {
  const decision = {
    id: 'd',
    title: 'T',
    status: 'standing',
    verified: true,
    file: '',
    body: '',
  } as const;
  const lines = briefingOn(Array.from({ length: 205 }, () => decision))!.split('\n');
  expect([lines.length, lines.at(-1)]).toEqual([202, expect.stringContaining('5 older')]);
});

test.each(['rejected', 'rejected by Kim', '취소', '廃止'])(
  'a decision that is %s is out of force',
  async (word) => {
    using board = boardWith({ 'queue/decisions/1-a.md': `---\ntitle: A\nstatus: ${word}\n---\n` });
    expect(await board.run(listDecisions, {})).toMatchObject([{ status: 'superseded' }]);
  },
);
