import { expect, test } from 'vitest';
import { stopAllDesks } from '../../../src/core/desk/operations';
import { ask } from '../../../src/core/exchange/operations';
import { agent } from '../../support/folder';
import { askDesk, call, latch, openTeam, questionId } from '../../support/fake/office';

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
}, 60_000);

test('after Stop Everything, nobody is woken to hear that a question was stopped', async () => {
  await using team = await openTeam({
    files: pair,
    script: ({ desk }) => (desk === 'a' ? latch().opened.then(() => '') : undefined),
  });
  // The receiver is known first, and so is stopped first.
  await team.desks('start', 'a');
  await team.desks('send', 'b', 'ask a: ping');
  await expect.poll(() => team.requests).toHaveLength(2);

  await (await team.connect()).call(stopAllDesks, {});

  expect((await team.office()).exchanges.list()).toEqual([]);
  expect(await team.desks('list')).toMatchObject([{ state: 'asleep' }, { state: 'asleep' }]);
  expect(team.requests).toHaveLength(2);
});
