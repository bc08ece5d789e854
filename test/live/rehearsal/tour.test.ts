import { expect, test } from 'vitest';
import { layOutBusySample } from '../../support/busy-sample';
import { openTeam } from '../../support/office';

test('the sample team shows the whole product in rehearsal, and never calls the model that would be paid for', async () => {
  await using team = await openTeam({ env: { DESKS_REHEARSAL: '1' } });
  await layOutBusySample(team.folder);
  const waiting = async (wanted: string) =>
    (await team.desks('gate', 'list')).filter(({ kind }) => kind === wanted);
  const checks = () => waiting('permission');
  const requests = () => waiting('gate');

  await team.desks('trust');
  await team.desks('up');

  await expect.poll(checks, { timeout: 90_000 }).toMatchObject([{ desk: 'sourcing' }]);
  await team.desks('gate', 'approve', (await checks())[0].id);
  await expect.poll(requests, { timeout: 90_000 }).toMatchObject([{ desk: 'content' }]);
  expect(await team.desks('exchanges')).toMatchObject([
    { from: 'sourcing', to: 'growth', state: 'returned' },
  ]);
  await team.desks('gate', 'approve', (await requests())[0].id);
  await expect
    .poll(() => team.desks('queue', 'list'))
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ id: 't1', owner: 'sourcing', proof: 'verified' }),
        expect.objectContaining({ id: 't2', status: 'done' }),
      ]),
    );
  expect(team.read('ops/active/cowork-pending.md')).toContain('hojicha');
  await expect.poll(() => team.read('desks/sourcing/HANDOFF.md')).toContain('in rehearsal');
  const { before, after } = await team.desks('handoff', 'distill', 'sourcing', '--apply');
  expect([before > 2000, after <= 2000]).toEqual([true, true]);
  expect(team.requests).toEqual([]);
});
