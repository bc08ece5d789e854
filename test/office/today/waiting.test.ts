import { expect, test } from 'vitest';
import { handedBackNeeds } from '../../../src/features/queue/board-notice';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('a blocked ticket is listed while no office runs, and an answer to that id resumes it', async () => {
  const fields = 'id: a1\ntitle: Order linen\nstatus: blocked\nowner: sourcing\nwaiting_on: user';
  await using team = await openTeam({
    files: { ...agent('sourcing'), 'queue/a1-order.md': `---\n${fields}\n---\n` },
  });
  const [need, ...others] = JSON.parse((await team.runAlone(['--json', 'gate', 'list'])).stdout);
  expect([need.input.id, others]).toEqual(['a1', []]);

  await team.desks('gate', 'approve', need.id, '--answer', 'Take the grey one.');
  await expect.poll(() => team.read('queue/a1-order.md')).toContain('Take the grey one.');
  expect(team.read('queue/a1-order.md')).toContain('status: open');
});

test('a ticket that the user blocks is listed, and raises no notice', async () => {
  await using team = await openTeam({ files: agent('sourcing') });
  const { needs } = await team.office();
  for (const owner of ['user', 'sourcing']) {
    const { id } = await team.desks('queue', 'add', 'Order linen', '--owner', owner);
    await team.desks('queue', 'move', id, 'blocked', '--reason', 'After the fair.');
  }
  const stuck = { kind: 'ticket', wants: 'stuck', why: 'After the fair.' };
  expect((await team.desks('status')).needs).toMatchObject([stuck, stuck]);
  expect([needs.list(), handedBackNeeds(team.folder)]).toEqual([[], []]);
});
