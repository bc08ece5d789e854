import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';
import { statusOf, ticket, untilResting } from '../../support/queue';

const finishing = call('mcp__desks__finish_ticket', {
  id: 't1',
  evidence: 'Counted twice.',
  lessons: ['Count twice'],
});

async function callsToFinish(settings: object) {
  await using team = await openTeam({
    files: {
      ...agent('a', 'tools: Read'),
      ...ticket('t1', 'owner: a'),
      '.claude/settings.json': JSON.stringify(settings),
    },
    script: ({ calls }) => (calls.length === 0 ? finishing : 'I have finished.'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  await untilResting(team, 'a');
  expect(team.read('desks/a/HANDOFF.md')).toContain('Count twice');
  return { calls: team.requests.length, hasHookRun: team.has('stopped') };
}

test('finishing a ticket updates the handoff and ends the turn, with no further model call', async () => {
  expect(await callsToFinish({})).toMatchObject({ calls: 1 });
});

test("the turn goes on to its end where that runs the user's Stop hook", async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'echo > stopped' }] }] };
  expect(await callsToFinish({ hooks })).toEqual({ calls: 2, hasHookRun: true });
});
