import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';

test("a ticket's question outlasts the office, and the answer finishes the ticket", async () => {
  await using team = await openTeam({
    files: agent('a', 'tools: Read'),
    script({ prompt, calls, everything }) {
      if (calls.length > 0) return 'That is all for now.';
      const id = /your ticket, id \\?"(.+?)\\?"/.exec(everything)?.[1];
      if (prompt.includes('Blue'))
        return call('mcp__desks__finish_ticket', { id, evidence: 'Blue' });
      return call('mcp__desks__ask', { to: 'user', question: 'Which?', choices: ['Blue', 'Red'] });
    },
  });
  await team.desks('queue', 'add', 'Pick a colour', '--owner', 'a');
  await team.desks('up');
  await expect.poll(() => team.requests).toHaveLength(2);
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  await team.desks('down');

  const [{ id }] = await team.desks('gate', 'list');
  await team.desks('gate', 'approve', id, '--answer', 'Blue');

  await expect.poll(() => team.desks('queue', 'list')).toMatchObject([{ status: 'done' }]);
  expect(team.requests[2]!.prompt).toContain("the user's answer");
});
