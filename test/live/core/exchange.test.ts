import { expect, test } from 'vitest';
import { ask } from '../../../src/core/exchange/operations';
import { agent } from '../../support/folder';
import { askDesk, call, latch, openTeam, questionId } from '../../support/office';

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

test('an unknown name is refused at once, with the near match', async () => {
  await using team = await openTeam({ files: { ...agent('a'), ...agent('team-lead') } });

  expect(await team.run(['ask', 'team_lead', 'hi'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "team-lead"?'),
  });
  const { answer } = await team.desks('ask', 'a', 'ask team_lead: hi');
  expect(answer).toContain('Did you mean "team-lead"?');
});

test('a question back to a waiting asker does not deadlock', async () => {
  await using team = await openTeam({ files: pair });

  const { answer } = await team.desks('ask', 'a', 'ask b: ask a: ping');

  expect(answer).toBe('a (rehearsal) has read: ping');
  expect((await team.desks('exchanges')).map((e) => e.state)).toEqual(Array(3).fill('returned'));
});

test('with room for one desk, a chain of three still ends', async () => {
  await using team = await openTeam({
    files: { ...pair, ...agent('c') },
    homeFiles: { 'state/preferences.json': '{"maxAwake": 1}' },
  });

  const { answer } = await team.desks('ask', 'a', 'ask b: ask c: ping');

  expect(answer).toBe('c (rehearsal) has read: ping');
});

test('an answer that misses the deadline still reaches the asker, and through it the user', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: pair,
    script: async ({ desk, prompt, calls }) => {
      if (desk === 'b') await slow.opened;
      if (calls[0]?.text.startsWith('PENDING')) slow.open();
      if (!prompt.startsWith('go') || calls.length > 0) return undefined;
      return call('mcp__desks__ask', { to: 'b', question: 'slow', timeoutSeconds: 0.2 });
    },
  });

  expect((await team.desks('ask', 'a', 'go')).answer).toBe('b (rehearsal) has read: slow');
});

test('"I have started on it" is not the answer while a background task runs', async () => {
  await using team = await openTeam({
    files: pair,
    script: ({ desk, prompt, calls }) => {
      if (!desk) return 'the subagent found 42';
      if (prompt.includes('<task-notification>') || calls[0]?.text.includes('found 42'))
        return 'It is 42.';
      if (calls.length > 0) return 'I have started on it.';
      const task = { description: 'Count', prompt: 'count', subagent_type: 'general-purpose' };
      return call('Agent', { ...task, run_in_background: true });
    },
  });

  expect((await team.desks('ask', 'a', 'how many?')).answer).toBe('It is 42.');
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

test('endless back-and-forth stops, and the user is told', async () => {
  await using team = await openTeam({
    files: pair,
    script: (request) =>
      questionId(request) && request.calls.length === 0
        ? askDesk(request.desk === 'a' ? 'b' : 'a', 'and you?')
        : undefined,
  });

  const { answer } = await team.desks('ask', 'a', 'start');

  expect(answer).toContain('too many questions');
  expect(await team.desks('gate', 'list', '--notices')).toMatchObject([
    { title: expect.stringContaining('kept asking') },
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

test('200 questions among 5 desks, some asleep and some mutual: each answer reaches its asker once', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  await using team = await openTeam({
    files: Object.assign({}, ...names.map((name) => agent(name))),
  });
  await team.desks('start', 'a');
  const office = await team.connect();
  const trips = Array.from({ length: 200 }, (_, n) => ({
    from: names[n % 5]!,
    to: names[(n + 1 + (Math.floor(n / 5) % 4)) % 5]!,
    text: `number ${n}.`,
  }));

  const results = await Promise.all(
    trips.map(({ from, to, text }) =>
      office.call(ask, { to: from, question: `ask ${to}: ${text}` }),
    ),
  );

  expect(results).toMatchObject(
    trips.map(({ to, text }) => ({ answer: `${to} (rehearsal) has read: ${text}` })),
  );
  expect((await team.desks('exchanges')).map((e) => e.state)).toEqual(Array(400).fill('returned'));
  for (const { from, to, text } of trips) {
    const answer = `${to} (rehearsal) has read: ${text}`;
    const arrivals = team.requests.filter(
      ({ prompt, calls }) => (calls.at(-1)?.text ?? prompt.split('\n')[0]) === answer,
    );
    expect(arrivals.map(({ desk }) => desk)).toEqual([from]);
  }
}, 300_000);
