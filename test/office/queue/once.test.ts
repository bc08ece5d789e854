import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent, writeFiles } from '../../support/folder';
import {
  finish,
  needsOf,
  openings,
  statusOf,
  ticket,
  ticketOf,
  untilResting,
  update,
} from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer'), ...agent('legal') };
const titles = async (team: Parameters<typeof needsOf>[0]) =>
  (await needsOf(team)).map(({ title }) => title).join('\n');

/** The writer is at work on the ticket `a`, and makes its call once `turn` opens. */
async function atWork(makes = finish('a')) {
  const turn = latch();
  const team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer') },
    async script(request) {
      await turn.opened;
      return ticketOf(request) === 'a' && request.calls.length === 0 ? makes : 'That is all.';
    },
  });
  await team.desks('up');
  await expect.poll(() => openings(team.requests)).toHaveLength(1);
  return Object.assign(team, { turn });
}

test('a ticket that was committed in Doing is not done again after git stash', async () => {
  await using team = await atWork();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: team.folder,
      env: team.env,
      stdio: 'ignore',
    });
  git('init');
  git('add', 'queue/a.md');
  git('commit', '-m', 'Save');
  team.turn.open();
  await expect.poll(() => statusOf(team, 'a')).toBe('done');

  git('stash');
  await expect.poll(() => titles(team)).toContain('already worked on');
  await team.crash();
  await expect.poll(() => titles(team)).toContain('already worked on');
  expect([await statusOf(team, 'a'), openings(team.requests).length]).toEqual(['doing', 1]);

  await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
  expect(await needsOf(team)).toEqual([]);
});

test.each([
  ['this release', 'claimed_on: c0ther\n'],
  ['release 0.1.0', ''],
])(
  'a ticket that another computer claimed with %s waits until the user takes it',
  async (_, on) => {
    await using team = await openTeam({
      files: { ...desks, ...ticket('a', 'status: open\nowner: user') },
      script: (request) => (request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.'),
    });
    await team.desks('up');
    team.write(ticket('a', `status: doing\n${on}owner: writer\nstarted: 2027-01-04T09:00:00Z`));
    await expect.poll(() => titles(team)).toContain('another computer');
    expect(team.requests).toEqual([]);

    await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
  },
);

test('a ticket that was claimed here with no office running is taken up', async () => {
  await using team = await openTeam({
    files: { ...desks, ...ticket('a') },
    script: ({ calls }) => (calls.length === 0 ? finish('a') : 'Done.'),
  });
  await team.runAlone(['queue', 'claim', 'a', '--as', 'writer']);
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
});

test('what release 0.1.0 had begun is resumed, and what it had done is not done again', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('a', 'status: doing\nowner: writer\nstarted: 2027-01-04T09:00:00Z'),
      ...ticket('b', 'status: open\nowner: legal'),
    },
    script: (request) => (request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.'),
  });
  const keys = ['a/a.md', 'b/b.md'].map((identity) => hash('sha256', identity, 'base64url'));
  writeFiles(team.state(), { 'begun-tickets.json': JSON.stringify({ v: 1, keys }) });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
  expect(await needsOf(team)).toMatchObject([{ action: 'Ticket b' }]);
});

describe('a card that is dragged out of Doing', () => {
  test.each(['open', 'blocked', 'review', 'done', 'dropped'])(
    'to %s stops the desk, and stays there',
    async (status) => {
      await using team = await atWork();
      await team.desks('queue', 'move', 'a', status);
      await untilResting(team, 'writer');
      team.turn.open();
      await team.crash();
      await team.desks('queue', 'add', 'Next', '--owner', 'writer', '--priority', 'low');
      await expect.poll(() => openings(team.requests).length).toBeGreaterThan(1);
      expect(openings(team.requests).filter((one) => ticketOf(one) === 'a')).toHaveLength(1);
      expect(await statusOf(team, 'a')).toBe(status);
    },
  );

  test.each([
    ['finish', finish('a')],
    ['change', update('a', { status: 'review' })],
  ])('stays there if the desk tries to %s it that very moment', async (_, makes) => {
    await using team = await atWork(makes);
    team.write({ 'queue/a.md': team.read('queue/a.md').replace('status: doing', 'status: open') });
    team.turn.open();
    await expect.poll(() => titles(team)).toContain('moved out of Doing');
    await untilResting(team, 'writer');
    expect(await statusOf(team, 'a')).toBe('open');
  });

  test.each(['the button', 'a drag back'])('goes on after %s', async (how) => {
    await using team = await atWork();
    await team.desks('queue', 'move', 'a', 'open');
    await expect.poll(() => titles(team)).toContain('moved out of Doing');
    team.turn.open();
    if (how === 'the button') await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
    else await team.desks('queue', 'move', 'a', 'doing');
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
    expect(await needsOf(team)).toEqual([]);
  });
});

describe('tickets that add tickets', () => {
  const addOne = call('mcp__desks__add_ticket', { title: 'Once more', owner: 'writer' });
  const adding = () =>
    openTeam({
      files: { ...desks, ...ticket('a', 'owner: writer') },
      script(request) {
        const id = ticketOf(request);
        return (id && [addOne, finish(id)][request.calls.length]) ?? 'Done.';
      },
    });
  const done = async (team: Awaited<ReturnType<typeof adding>>) =>
    (await team.desks('queue', 'list', '--status', 'done')).length;

  test('stop 12 deep, also across a restart, until the user says to go on', async () => {
    await using team = await adding();
    await team.desks('up');
    await expect.poll(() => titles(team)).toContain('keep adding tickets');
    await expect.poll(() => done(team)).toBe(13);
    await team.crash();
    await expect.poll(() => titles(team)).toContain('keep adding tickets');
    expect(await done(team)).toBe(13);

    await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
    await expect.poll(() => done(team)).toBe(26);
  });

  test('stop at 100 in an hour, however they are added', async () => {
    await using team = await openTeam({ files: { ...desks, ...ticket('gate', 'owner: user') } });
    await team.desks('up');
    const fields = `owner: legal\nby: writer\nblocked_by: [gate]`;
    for (let n = 100; n < 200; n++) team.write(ticket(`t${n}`, fields));
    // Starting the team reads the board at once, without waiting for the watcher.
    const { lifetime } = await team.office();
    for (const isStarted of [false, true]) lifetime.setStarted(isStarted);
    team.write({ 'queue/last.md': '---\nowner: legal\nby: writer\n---\n' });
    await expect.poll(() => needsOf(team)).toMatchObject([{ action: 'last' }]);
    expect(team.requests).toEqual([]);
  });
});
