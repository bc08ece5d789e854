import { expect, test } from 'vitest';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('a desk only proposes to replace the user’s decision, unless they asked it to', async () => {
  await using team = await openTeam({
    files: agent('a'),
    script: ({ calls, prompt }) => {
      const replaces = /Replace (d-\w+)/.exec(prompt)?.[1];
      if (!replaces || calls.length > 0) return 'Done.';
      return call('mcp__desks__record_decision', { title: 'Give 20%', why: 'Spring.', replaces });
    },
  });
  const decide = async (title: string) => (await team.desks('decide', title, '--why', 'Thin.')).id;
  const waiting = async () => JSON.stringify((await team.desks('status')).needs);
  await team.desks('up');
  await team.desks('ask', 'a', `Replace ${await decide('Give 5%')}`);
  await team.desks('queue', 'add', `Replace ${await decide('Give 10%')}`, '--owner', 'a');
  await expect.poll(waiting).toContain('Give 10%');
  expect(await waiting()).not.toContain('Give 5%');
});
