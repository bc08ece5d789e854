import { expect, test } from 'vitest';
import { verificationStore } from '../../../src/core/exchange/verification';
import { agent } from '../../support/folder';
import { askDesk, call, openTeam, questionId } from '../../support/fake/office';
import type { TestScript } from '../../support/office';

const files = { ...agent('a', '', 'Orders for a.'), ...agent('b', 'tools: Read') };

async function verdictWith(script: TestScript, ...flags: string[]) {
  await using team = await openTeam({ files, script });
  const { code, stdout } = await team.run(['--json', 'verify', 'a', 'b', ...flags]);
  const verdict = JSON.parse(stdout);
  return { code, ...verdict, passed: verdict.steps.filter(({ ok }) => ok).map(({ name }) => name) };
}

test('a model that claims success without asking fails', async () => {
  expect(await verdictWith(() => 'I asked b and got the reply. Success!')).toMatchObject({
    code: 1,
    passed: [],
    failure: { step: 'asked' },
  });
});

test('a model that invents the answer fails', async () => {
  const verdict = await verdictWith((request) => {
    if (request.calls.length > 0) return 'The code is DESKS-123456789ABC.';
    if (request.desk === 'a') return askDesk('b', 'Your code?');
    return call('mcp__desks__reply', { id: questionId(request), answer: 'DESKS-123456789ABC' });
  });

  expect(verdict).toMatchObject({
    code: 1,
    passed: ['asked', 'received'],
    answer: 'DESKS-123456789ABC',
  });
});

test('a trip that takes too long fails, and says so', async () => {
  expect(await verdictWith(() => new Promise(() => undefined), '--timeout', '2')).toMatchObject({
    code: 1,
    failure: { cause: expect.stringContaining('longer than 2 seconds') },
  });
});

test("a rehearsal's verdict stands beside a real one, which replaces both", async () => {
  await using team = await openTeam({ files, script: () => 'Done.' });
  const after = async (...flags: string[]) => {
    await team.run(['verify', 'a', 'b', ...flags]);
    return verificationStore(team.state())
      .read()
      .trips.map(({ rehearsal }) => rehearsal);
  };
  expect(await after()).toEqual([false]);
  expect(await after('--rehearse')).toEqual([true, false]);
  expect(await after('--rehearse')).toEqual([true, false]);
  expect(await after()).toEqual([false]);
});
