import { expect, test } from 'vitest';
import { retry } from '../../../src/core/exchange/operations';
import { latch, openTeam, subscription, usageLimit } from '../../support/fake/office';
import { agent } from '../../support/folder';

const sleepy = { 'state/preferences.json': '{"sleepAfterSeconds": 0.1}' };

test('a desk sleeps when idle, resumes its conversation, and forgets it on a fresh start', async () => {
  await using team = await openTeam({ files: agent('a'), homeFiles: sleepy });
  const remembers = async () => {
    await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
    await team.desks('ask', 'a', 'well?');
    return team.requests.at(-1)!.everything.includes('walrus');
  };

  await team.desks('ask', 'a', 'remember the walrus');
  expect(await remembers()).toBe(true);
  await team.desks('fresh', 'a');
  expect(await remembers()).toBe(false);
});

test('an edited definition is in force from the next message on', async () => {
  await using team = await openTeam({ files: agent('a', '', 'Old orders.') });
  await team.desks('ask', 'a', 'first');

  team.write(agent('a', '', 'New orders.'));
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  await team.desks('ask', 'a', 'second');

  expect(team.requests.at(-1)!.system).toContain('New orders.');
  expect(team.requests.at(-1)!.everything).toContain('first');
});

test('a permission prompt waits for the user, who alone can answer it', async () => {
  await using team = await openTeam({ files: agent('a') });
  const waiting = async () => {
    await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
    return (await team.desks('gate', 'list'))[0];
  };

  const denied = team.desks('ask', 'a', 'run: touch made.txt');
  const first = await waiting();
  expect(first).toMatchObject({ desk: 'a', tool: 'Bash', input: { command: 'touch made.txt' } });
  expect(await team.statusOf('a')).toMatchObject({ state: 'needs-you' });
  expect(await team.run(['gate', 'approve', first.id], { env: { DESKS_DESK: 'a' } })).toMatchObject(
    { code: 1 },
  );
  await team.desks('gate', 'deny', first.id, 'not today');
  expect((await denied).answer).toContain('not today');
  expect(team.has('made.txt')).toBe(false);

  const allowed = team.desks('ask', 'a', 'run: touch made.txt');
  await team.desks('gate', 'approve', (await waiting()).id);
  await allowed;
  expect(team.has('made.txt')).toBe(true);
});

test('work resumes by itself when a usage limit ends', async () => {
  let limit: ReturnType<typeof usageLimit> | undefined;
  await using team = await openTeam({
    files: agent('a'),
    env: subscription,
    script: () => (Date.now() < (limit ??= usageLimit(4)).until ? limit.reply : 'At last.'),
  });

  expect((await team.desks('ask', 'a', 'hello')).answer).toBe('At last.');
});

test('messages that were queued when a desk is stopped are kept, and can be sent again', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: agent('a'),
    script: async () => void (await slow.opened),
  });
  for (const text of ['first', 'second', 'third']) await team.desks('send', 'a', text);

  await team.desks('stop', 'a');

  const kept = await team.desks('exchanges');
  expect(kept).toMatchObject(
    ['first', 'second', 'third'].map((question) => ({ question, state: 'failed', stopped: true })),
  );
  slow.open();
  await (await team.connect()).call(retry, { id: kept[2].id });
  await expect.poll(async () => (await team.desks('exchanges'))[3].answer).toContain('third');
});

test('a desk that has answered another stays awake for its next question', async () => {
  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') } });

  for (const text of ['one', 'two']) await team.desks('ask', 'a', `ask b: ${text}`);

  expect(team.agent.sessions.map(({ spec }) => spec.name)).toEqual(['a', 'b']);
});
