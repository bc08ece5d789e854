import { expect, test } from 'vitest';
import { stopAllDesks } from '../../../src/core/desk/operations';
import { verificationsTopic } from '../../../src/core/exchange/operations';
import { progressTopic, runTrips, stopTrips } from '../../../src/features/verify/operations';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const files = { ...agent('a'), ...agent('b'), ...agent('c') };

test('in a ring each desk asks once and answers once', async () => {
  await using team = await openTeam({ files });

  const progress = await (await team.connect()).call(runTrips, { rehearse: false });

  expect(progress).toMatchObject({ total: 3, proved: 3, failed: 0, running: false });
});

test.each([
  ['Stop Everything', (client) => client.call(stopAllDesks, {})],
  ['Stop', (client) => client.call(stopTrips, {})],
  ['closing its window', (client) => client.close()],
])('%s ends a ring in mid-trip, which then counts neither way', async (_, stop) => {
  await using team = await openTeam({
    files,
    script: ({ desk }) => (desk === 'c' ? new Promise(() => undefined) : undefined),
  });
  const [client, { topics }] = [await team.connect(), await team.office()];
  client.call(runTrips, { rehearse: false }).catch(() => undefined);
  await expect.poll(() => team.requests.at(-1)?.desk).toBe('c');
  expect(topics.latest(progressTopic.name)).toMatchObject({ proved: 1, running: true });

  await stop(client);

  await expect
    .poll(() => topics.latest(progressTopic.name))
    .toMatchObject({ proved: 1, failed: 0, running: false });
  expect(team.agent.sessions.map(({ isAlive }) => isAlive)).toEqual(Array(4).fill(false));
  expect(topics.latest(verificationsTopic.name)).toMatchObject([{ from: 'a', ok: true }]);
});
