import { expect, test } from 'vitest';
import { fakeClock, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { overloaded } from '../../support/habits';
import { finish, isRouting, needsOf, statusOf, ticket, ticketOf } from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer') };
const finishing: NonNullable<Parameters<typeof openTeam>[0]>['script'] = (request) => {
  if (isRouting(request)) return 'I cannot say.';
  return request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.';
};

test.each(['the command', 'a hand edit'])(
  'a ticket that was blocked for having no owner starts once %s gives it one',
  async (how) => {
    await using team = await openTeam({ files: { ...desks, ...ticket('a') }, script: finishing });
    await team.desks('up');
    await expect.poll(() => needsOf(team)).toMatchObject([{ action: 'chief gave it no owner.' }]);
    if (how === 'the command') await team.desks('queue', 'update', 'a', '--owner', 'writer');
    else team.write({ 'queue/a.md': team.read('queue/a.md').replace('id:', 'owner: writer\nid:') });
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
    expect(await needsOf(team)).toEqual([]);
    expect(team.read('queue/a.md')).not.toMatch(/^(?:blocked_|waiting_on|claimed_on)/m);
  },
);

test('a ticket that the user blocked stays blocked when it gets an owner', async () => {
  await using team = await openTeam({ files: { ...desks, ...ticket('a') } });
  await team.desks('queue', 'move', 'a', 'blocked', '--reason', 'No budget.');
  expect(await team.desks('queue', 'update', 'a', '--owner', 'writer')).toMatchObject({
    status: 'blocked',
  });
});

test('a ticket stays with its desk through ten seconds of 529s, and is then done', async () => {
  using clock = fakeClock();
  let isDown = true;
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer') },
    script: (request) => (isDown ? overloaded : finishing(request)),
  });
  await team.desks('up');
  await expect.poll(() => team.statusOf('writer')).toMatchObject({ state: 'retrying' });
  await clock.advance(10_000);
  expect([await statusOf(team, 'a'), await needsOf(team)]).toEqual(['doing', []]);

  isDown = false;
  await clock.advance(30_000);
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
  expect(team.read('queue/a.md')).not.toContain('Released');
});

test('a desk that failed twice is tried again within 30 seconds, with no click', async () => {
  using clock = fakeClock();
  let isFailing = true;
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer'), ...ticket('b', 'owner: writer') },
    script(request) {
      if (isFailing) team.agent.sessionOf('writer').kill();
      return finishing(request);
    },
  });
  await team.desks('up');
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([{ title: 'writer failed, so its tickets wait.' }]);
  expect(team.requests).toHaveLength(2);

  isFailing = false;
  await clock.advance(30_000);
  await expect.poll(() => team.desks('queue', 'list', '--status', 'done')).toHaveLength(2);
  expect(await needsOf(team)).toEqual([]);
});

test("a stopped desk's tickets wait with a notice, which goes with the ticket that it was on", async () => {
  const never = latch();
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('a', 'owner: writer\npriority: high'),
      ...ticket('b', 'owner: writer'),
    },
    script: (request) =>
      ticketOf(request) === 'a' ? never.opened.then(() => 'Too late.') : finishing(request),
  });
  await team.desks('up');
  await expect.poll(() => team.requests).toHaveLength(1);
  await team.desks('stop', 'writer');
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([{ title: 'writer was stopped, so its tickets wait.' }]);
  expect(team.requests).toHaveLength(1);

  await team.desks('queue', 'move', 'a', 'dropped');
  await expect.poll(() => statusOf(team, 'b')).toBe('done');
  expect(await needsOf(team)).toEqual([]);
});
