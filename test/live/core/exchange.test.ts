import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam, questionId } from '../../support/office';

const pair = { ...agent('a'), ...agent('b', 'tools: Read, Grep') };

test('a desk asks a sleeping desk, and the answer returns to it', async () => {
  await using team = await openTeam({ files: pair });

  const { answer } = await team.desks('ask', 'a', 'ask b: 재고는?');

  expect(answer).toBe('b (rehearsal) has read: 재고는?');
  expect(await team.desks('exchanges')).toMatchObject([
    { from: 'user', to: 'a', state: 'returned' },
    { from: 'a', to: 'b', question: '재고는?', answer, state: 'returned' },
  ]);
});

test('an error, a refusal to answer and silence are never passed off as answers', async () => {
  await using team = await openTeam({
    files: pair,
    script: (request) => {
      if (request.calls.length > 0) return 'Done.';
      if (request.prompt.includes('break')) return { status: 400, message: 'bad request' };
      return call('mcp__desks__reply', {
        id: questionId(request),
        answer: 'not mine',
        decline: true,
      });
    },
  });

  expect(await team.run(['ask', 'a', 'break'])).toMatchObject({ code: 1, stdout: '' });
  expect(await team.run(['ask', 'b', 'taxes?'])).toMatchObject({ code: 1, stdout: '' });
  expect(await team.desks('exchanges')).toMatchObject([
    { state: 'failed', answer: null, reason: expect.stringContaining('bad request') },
    { state: 'failed', answer: null, reason: 'b declined: not mine' },
  ]);
});

test('commands and file mentions in a message stay text', async () => {
  await using team = await openTeam({ files: { ...pair, 'secret.txt': 'hunter2' } });

  await team.desks('ask', 'a', 'remember the walrus');
  await team.desks('ask', 'a', '/clear');
  await team.desks('ask', 'a', '@secret.txt');

  expect(team.requests.at(-1)!.everything).toContain('walrus');
  expect(team.requests.at(-1)!.everything).not.toContain('hunter2');
});
