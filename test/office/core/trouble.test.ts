import { expect, test } from 'vitest';
import { AgentUnavailable } from '../../../src/core/agent/agent';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import { fakeClock, openTeam, subscription, usageLimit } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { overloaded } from '../../support/habits';

/** Two desks whose model gives `model.trouble` for as long as that is set. */
async function openTroubled(trouble?: Reply, env = {}) {
  const model = { trouble };
  const team = await openTeam({
    files: { ...agent('a'), ...agent('b') },
    env,
    script: (request) =>
      request.model.includes('haiku') ? 'Cheaply.' : (model.trouble ?? 'Done.'),
  });
  const notices = () => team.desks('gate', 'list', '--notices');
  const answers = async () => (await team.desks('exchanges')).map(({ answer }) => answer);
  const becomes = (state: string) => expect.poll(() => team.statusOf('a')).toMatchObject({ state });
  return Object.assign(team, { model, notices, answers, becomes });
}

test('a short outage is waited out, with no notice', async () => {
  using clock = fakeClock();
  await using team = await openTroubled(overloaded);
  await team.desks('send', 'a', 'hello');
  await team.becomes('retrying');
  expect(await team.notices()).toEqual([]);

  team.model.trouble = undefined;
  await clock.advance(15_000);

  await expect.poll(team.answers).toEqual(['Done.']);
});

test('an outage that lasts is tried less and less often, under one notice that goes with it', async () => {
  using clock = fakeClock();
  await using team = await openTroubled(overloaded);
  for (const desk of ['a', 'b']) await team.desks('send', desk, 'hello');
  const pauses = [];
  for (let round = 0; round < 5; round++) {
    await team.becomes('retrying');
    await expect.poll(() => team.statusOf('b')).toMatchObject({ state: 'retrying' });
    const pause = (await team.statusOf('a')).until - Date.now();
    pauses.push(pause);
    await clock.advance(pause + 1000);
  }
  expect(pauses).toEqual(pauses.toSorted((x, y) => x - y));
  await expect
    .poll(team.notices)
    .toMatchObject([
      { title: expect.stringContaining('a, b'), action: expect.stringContaining('Overloaded') },
    ]);

  team.model.trouble = undefined;
  await clock.advance(300_000);

  await expect.poll(team.answers).toEqual(['Done.', 'Done.']);
  await expect.poll(team.notices).toEqual([]);
});

test('work waits for a program that is being updated', async () => {
  using clock = fakeClock();
  await using team = await openTroubled();
  team.agent.cannotStart = new AgentUnavailable('Claude Code was not found.');
  await team.desks('send', 'a', 'hello');
  await team.becomes('retrying');
  expect((await team.run(['start', 'b'])).stderr).toContain('was not found');

  team.agent.cannotStart = undefined;
  await clock.advance(15_000);

  await expect.poll(team.answers).toEqual(['Done.']);
});

test("a 429 that never passes shows Claude Code's own reason", async () => {
  const message = 'Usage credits are required for long context requests';
  await using team = await openTroubled({ status: 429, message });

  await team.desks('send', 'a', 'hello');

  await expect
    .poll(() => team.statusOf('a'))
    .toMatchObject({ state: 'rate-limited', detail: expect.stringContaining(message) });
});

test.each([
  ["the user's message", (team) => team.desks('send', 'a', 'and now?'), ['Done.', 'Done.']],
  [
    'Try Now',
    async (team) => team.desks('gate', 'approve', (await team.notices())[0].id),
    ['Done.'],
  ],
  ['a changed model', (team) => team.write(agent('a', 'model: haiku')), ['Cheaply.']],
])('a weekly limit shows under Needs you, and %s tries again', async (_what, act, answers) => {
  await using team = await openTroubled(usageLimit(5 * 86_400).reply, subscription);
  await team.desks('send', 'a', 'hello');
  await expect.poll(team.notices).toMatchObject([{ title: expect.stringContaining('limit') }]);

  team.model.trouble = undefined;
  await act(team);

  await expect.poll(team.answers).toEqual(answers);
  await expect.poll(team.notices).toEqual([]);
});

test('the notice of a limit comes back if Try Now meets it again', async () => {
  await using team = await openTroubled(usageLimit(5 * 86_400).reply, subscription);
  await team.desks('send', 'a', 'hello');
  await expect.poll(team.notices).toHaveLength(1);

  await team.desks('gate', 'approve', (await team.notices())[0].id);

  await expect.poll(() => team.requests).toHaveLength(2);
  await expect.poll(team.notices).toHaveLength(1);
});

test('"not signed in" goes as soon as any desk gets a reply', async () => {
  await using team = await openTroubled({ status: 401, message: 'bad key' });
  await team.run(['ask', 'a', 'hello']);
  await expect.poll(team.notices).toMatchObject([{ title: 'Not signed in: a' }]);

  team.model.trouble = undefined;
  await team.desks('ask', 'b', 'hello');

  await team.becomes('asleep');
  await expect.poll(team.notices).toEqual([]);
});

test('desks that wait for the user take no place among the awake', async () => {
  const waiting = Array.from({ length: 8 }, (_, n) => `w${n}`);
  await using team = await openTeam({
    files: Object.assign({}, ...[...waiting, 'free'].map((name) => agent(name))),
  });
  for (const name of waiting) await team.desks('send', name, `run: touch ${name}.txt`);
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(8);

  expect((await team.desks('ask', 'free', 'hello')).answer).toContain('hello');
});
