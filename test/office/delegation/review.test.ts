import { expect, test } from 'vitest';
import { requestDeskReview } from '../../../src/features/delegation/operations';
import { latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('withdrawing a review stops the desk that is writing it, and it stays withdrawn', async () => {
  const never = latch();
  await using team = await openTeam({
    files: { ...agent('legal', 'tools: Read'), 'plan.md': 'A plan' },
    script: () => never.opened.then(() => 'Too late.'),
  });
  const office = await team.connect();
  const { file } = await office.call(requestDeskReview, { desk: 'legal', files: ['plan.md'] });
  await expect.poll(() => team.requests).toHaveLength(1);

  await team.desks('delegations', 'cancel', file, '--withdraw');
  await expect.poll(() => team.statusOf('legal')).toMatchObject({ state: 'asleep' });
  expect(await team.desks('delegations', 'list')).toMatchObject([{ status: 'cancelled' }]);
});
