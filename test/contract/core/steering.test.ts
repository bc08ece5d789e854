import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { inParallel } from '../../support/habits';
import { call, latch, openTeam } from '../../support/office';

const write = (name: string) => call('Bash', { command: `touch ${name}` });
const weaving = 'sh weave.sh';
/** Rules this narrow also hold where there is no sandbox, as on the oldest Claude Code. */
const allow = ['Bash(touch:*)', `Bash(${weaving})`];
const files = {
  ...agent('a'),
  'weave.sh': 'touch begun; until [ -e go ]; do sleep 0.05; done; echo woven',
  '.claude/settings.json': JSON.stringify({ permissions: { allow } }),
};

test('calls that a message has overtaken do not run, and the next model call reads it', async () => {
  const thought = latch();
  await using team = await openTeam({
    files,
    async script({ prompt, calls }) {
      if (prompt.includes('budget is 300')) return calls.length === 0 ? write('new') : 'Ordered.';
      await thought.opened;
      return inParallel(write('old'), call('mcp__desks__ask', { to: 'user', question: 'Old?' }));
    },
  });
  const asked = team.desks('ask', 'a', 'Order linen');
  await expect.poll(() => team.requests).toHaveLength(1);

  await team.desks('send', 'a', 'The budget is 300', '--now');
  thought.open();

  expect((await asked).answer).toBe('Ordered.');
  expect([team.has('old'), team.has('new')]).toEqual([false, true]);
  expect(await team.desks('gate', 'list')).toEqual([]);
  expect(team.requests).toHaveLength(3);
  expect(team.requests[1]!.raw).toContain('a new message has come');
  expect(team.requests[1]!.raw).not.toContain('interrupted');
});

test('a command that runs may finish, and the message is read with its result', async () => {
  await using team = await openTeam({
    files,
    script: ({ prompt }) =>
      prompt.includes('budget') ? 'Noted.' : call('Bash', { command: weaving }),
  });
  const asked = team.desks('ask', 'a', 'Order linen');
  await expect.poll(() => team.has('begun')).toBe(true);

  await team.desks('send', 'a', 'The budget is 300', '--now');
  team.write({ go: '' });

  expect((await asked).answer).toBe('Noted.');
  expect(team.requests).toHaveLength(2);
  expect(team.requests[1]!.raw).toMatch(/"content":"woven"/);
});
