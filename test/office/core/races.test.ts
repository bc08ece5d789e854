import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { deskFolder } from '../../../src/core/desk/conversations';
import { readHistory } from '../../../src/core/desk/history';
import { freshStart, startDesk, stopDesk } from '../../../src/core/desk/operations';
import { ask, send } from '../../../src/core/exchange/operations';
import { latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { inBackground } from '../../support/habits';

const mayRun = { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' };

test('a stop while a desk starts ends its message, and the next one is answered once', async () => {
  await using team = await openTeam({ files: agent('a') });
  await team.desks('up');
  const office = await team.connect();

  const [, , next] = await Promise.all([
    office.call(send, { to: 'a', text: 'the walrus' }),
    office.call(stopDesk, { desk: 'a' }),
    office.call(ask, { to: 'a', question: 'second' }),
  ]);

  expect(next).toMatchObject({ answer: 'a (rehearsal) has read: second' });
  expect(await team.desks('exchanges')).toMatchObject([
    { state: 'failed', stopped: true },
    { state: 'returned' },
  ]);
  expect(team.requests.filter(({ everything }) => everything.includes('walrus'))).toEqual([]);
});

test('a fresh start while a desk wakes is not undone', async () => {
  await using team = await openTeam({ files: agent('a') });
  // In a repository, a launch has to wait for git.
  execFileSync('git', ['init', '-q'], { cwd: team.folder });
  await team.desks('ask', 'a', 'remember the walrus');
  await team.desks('stop', 'a');
  const office = await team.connect();

  await Promise.allSettled([
    office.call(startDesk, { desk: 'a' }),
    office.call(freshStart, { desk: 'a' }),
  ]);
  await team.desks('ask', 'a', 'hello');

  expect(team.requests.at(-1)!.everything).not.toContain('walrus');
});

test('a fresh start lets work under way finish, and is in force afterwards, also at a shared desk', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: agent('a', 'desk:\n  role: shared'),
    script: async () => void (await slow.opened),
  });
  const asked = team.desks('ask', 'a', 'remember the walrus');
  await expect.poll(() => team.requests).toHaveLength(1);

  await team.desks('fresh', 'a');
  slow.open();

  expect((await asked).answer).toContain('walrus');
  await team.desks('ask', 'a', 'hello');
  expect(team.requests.at(-1)!.everything).not.toContain('walrus');
  const entries = readHistory(deskFolder(team.state(), 'a'));
  const [above, below] = JSON.stringify(entries).split('no longer remembered');
  expect(above).not.toContain('hello');
  expect(below).not.toContain('walrus');
});

test('a paused desk that cannot sleep does not keep two others from asking each other', async () => {
  await using team = await openTeam({
    files: { ...agent('a'), ...agent('b'), ...agent('held') },
    homeFiles: { ...mayRun, 'state/preferences.json': '{"maxAwake": 2}' },
    script: ({ desk, calls }) => {
      if (desk !== 'held') return undefined;
      return calls.length === 0 ? inBackground('tail -f .keep') : 'Begun.';
    },
  });
  await team.desks('send', 'held', 'begin');
  await expect.poll(() => team.requests).toHaveLength(2);
  team.write(agent('held', 'desk:\n  dailyUsd: 0'));
  await expect.poll(() => team.statusOf('held')).toMatchObject({ state: 'paused' });

  const { answer } = await team.desks('ask', 'a', 'ask b: ping', '--timeout', '20');

  expect(answer).toBe('b (rehearsal) has read: ping');
});

test('an answer to an asker that crashed goes to the conversation that asked', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: { ...agent('a', 'desk:\n  role: shared'), ...agent('b') },
    script: async ({ desk }) => void (desk === 'b' && (await slow.opened)),
  });
  await team.desks('ask', 'a', 'remember the walrus');
  await team.desks('send', 'a', 'ask b: ping');
  await expect.poll(() => team.requests.map(({ desk }) => desk)).toContain('b');
  await team.agent.sessionOf('a').kill();
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'failed' });

  slow.open();

  const late = () => team.requests.find(({ prompt }) => prompt.includes('has read: ping'));
  await expect.poll(late).toBeDefined();
  expect(late()!.everything).toContain('walrus');
});

test('an answer reaches an asker whose turn a cap cut short, once the cap is raised', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: { ...agent('a', 'desk:\n  dailyUsd: 5'), ...agent('b') },
    homeFiles: mayRun,
    script: async ({ desk, prompt, calls }) => {
      if (desk === 'b') await slow.opened;
      if (!prompt.startsWith('go') || calls.length > 0) return undefined;
      const asking = { tool: 'mcp__desks__ask', input: { to: 'b', question: 'ping' } };
      const command = 'until [ -e capped ]; do sleep 0.1; done';
      return { calls: [asking, { tool: 'Bash', input: { command } }] };
    },
  });
  await team.desks('send', 'a', 'go');
  await expect.poll(() => team.requests.map(({ desk }) => desk)).toContain('b');
  team.write(agent('a', 'desk:\n  dailyUsd: 0'));
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused' });
  team.write({ capped: '' });
  slow.open();
  await expect.poll(async () => (await team.desks('exchanges'))[1].answer).toContain('ping');

  team.write(agent('a'));

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'answered' }, { state: 'returned' }]);
  const last = team.requests.findLast(({ desk }) => desk === 'a')!;
  expect(last.everything).toContain('b (rehearsal) has read: ping');
});
