import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { perform, user } from '../../../src/core/operation';
import { holdTicket } from '../../../src/features/queue/operations/editing';
import { agent } from '../../support/folder';
import { latch, openTeam } from '../../support/fake/office';
import {
  finish,
  isRouting,
  needsOf,
  openings,
  statusOf,
  ticket,
  ticketOf,
  untilResting,
  update,
} from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer'), ...agent('legal') };

test('tickets start most urgent first, each in a fresh conversation that knows the decisions', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('slow', 'owner: writer\npriority: low'),
      ...ticket('fire', 'owner: writer\npriority: P0', 'The roof burns.'),
      'queue/archive/old.md': '---\nowner: writer\n---\n',
    },
    script: (request) => (request.calls.length > 0 ? 'Done.' : finish(ticketOf(request)!)),
  });
  await team.desks('decide', 'Never use vendor A', '--why', 'It was late twice.');
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'slow')).toBe('done');
  const added = await team.desks('queue', 'add', 'Later', '--owner', 'writer');
  await expect.poll(() => statusOf(team, added.id)).toBe('done');

  const [first, second] = openings(team.requests);
  expect(openings(team.requests).map(ticketOf)).toEqual(['fire', 'slow', added.id]);
  expect(first!.everything).toContain('The roof burns.');
  expect(second!.everything).not.toContain('The roof burns.');
  expect(second!.system).toContain('Never use vendor A');
});

test('a ticket that the user may still be writing lets others pass, and begins when its hold ends', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('typed', 'owner: writer\npriority: urgent\nheld_until: 2099-01-01T00:00:00Z'),
      ...ticket('ready', 'owner: writer'),
    },
    script: (request) => (request.calls.length > 0 ? 'Done.' : finish(ticketOf(request)!)),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'ready')).toBe('done');
  await team.desks('queue', 'update', 'typed', '--body', 'The rest of it.');
  await perform(holdTicket, { id: 'typed', seconds: 1 }, { folder: team.folder, caller: user });
  await expect.poll(() => statusOf(team, 'typed')).toBe('done');
  expect(openings(team.requests).map(ticketOf)).toEqual(['ready', 'typed']);
  expect(openings(team.requests)[1]!.everything).toContain('The rest of it.');
  expect((await team.desks('queue', 'show', 'typed')).heldUntil).toBeUndefined();
});

test('a desk that leaves its ticket unfinished is reminded once, and then the user is told', async () => {
  let isWilling = false;
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer'), ...ticket('b', 'owner: team_writer') },
    script: ({ calls }) => (isWilling && calls.length === 0 ? finish('a') : 'I would rather not.'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'a')).toBe('blocked');
  expect(openings(team.requests)).toHaveLength(2);
  expect(team.read('queue/a.md')).toContain('I would rather not.');

  isWilling = true;
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([
      { action: 'writer stopped twice without finishing it. It said: I would rather not.' },
    ]);
  await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
});

test("a killed desk's ticket is resumed, also by the next office, and a stopped desk's is released", async () => {
  const never = latch();
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer') },
    script: () => never.opened.then(() => 'Too late.'),
  });
  await team.desks('up');
  await expect.poll(() => team.requests.length).toBe(1);
  team.agent.sessionOf('writer').kill();
  await expect.poll(() => team.requests.length).toBe(2);
  expect(team.requests[1]!.prompt).toContain('begun before');

  await team.crash();
  await team.desks('up');
  await expect.poll(() => team.requests.length).toBe(3);

  await team.desks('stop', 'writer');
  await expect.poll(() => statusOf(team, 'a')).toBe('open');
  expect(await team.statusOf('writer')).toMatchObject({ state: 'asleep' });
});

test('a branch switch under a running team repeats no finished work, and stops work that is gone', async () => {
  const never = latch();
  await using team = await openTeam({
    files: { ...desks, ...ticket('mail', 'owner: writer') },
    async script(request) {
      if (ticketOf(request) === 'long') await never.opened;
      return request.calls.length > 0 ? 'Sent.' : finish('mail');
    },
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: team.folder,
      env: team.env,
      stdio: 'ignore',
    });
  const commit = () => [git('add', '.'), git('commit', '-m', 'Save')];
  git('init', '-b', 'old');
  commit();
  git('switch', '-c', 'new');

  await team.desks('up');
  await expect.poll(() => statusOf(team, 'mail')).toBe('done');
  team.write(ticket('long', 'owner: legal'));
  await expect.poll(() => openings(team.requests).map(ticketOf)).toEqual(['mail', 'long']);
  commit();
  git('switch', '--force', 'old');

  await expect.poll(() => needsOf(team)).toMatchObject([{ action: 'Ticket mail' }]);
  await untilResting(team, 'legal');
  expect(openings(team.requests)).toHaveLength(2);
  expect([await statusOf(team, 'mail'), team.has('queue/long.md')]).toEqual(['open', false]);

  rmSync(path.join(team.folder, 'queue/reports'), { recursive: true, force: true });
  git('switch', '--force', 'new');
  await expect.poll(() => needsOf(team)).toEqual([]);
  await expect.poll(() => openings(team.requests).map(ticketOf)).toEqual(['mail', 'long', 'long']);
});

test('conflict markers, cycles and a misspelt owner start nothing, and are put to the user', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('torn', '<<<<<<< HEAD\nowner: writer\n=======\nowner: legal\n>>>>>>> other'),
      ...ticket('loop', 'owner: writer\nblocked_by: [loop]'),
      ...ticket('typo', 'owner: Writter'),
    },
  });
  await team.desks('up');
  await expect.poll(() => needsOf(team)).toHaveLength(3);
  expect(JSON.stringify(await needsOf(team))).toMatch(/loop → loop.*merge conflict.*Did you mean/);
  expect(team.requests).toEqual([]);
});

test('a desk that keeps putting its ticket back, or a chief that routes nothing, is stopped', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('again', 'owner: writer'),
      ...ticket('first', 'status: done'),
      ...ticket('lost', 'status: blocked\nblocked_by: [first]'),
    },
    script: (request) =>
      ticketOf(request) && request.calls.length === 0 ? update('again', { status: 'open' }) : 'No.',
  });
  await team.desks('up');
  await expect
    .poll(async () => (await needsOf(team)).map(({ action }) => action).sort())
    .toEqual(['It was started 8 times without being finished.', 'chief gave it no owner.']);
  expect([openings(team.requests).length, team.requests.filter(isRouting).length]).toEqual([8, 2]);
});

test('a ticket that is finished and reopened again and again is not taken for a loop', async () => {
  await using team = await openTeam({
    files: { ...desks, ...ticket('daily', 'owner: writer') },
    script: (request) => (request.calls.length === 0 ? finish('daily') : 'Done.'),
  });
  await team.desks('up');
  for (let round = 1; round <= 9; round++) {
    if (round > 1) await team.desks('queue', 'move', 'daily', 'open');
    await expect.poll(() => team.read('queue/daily.md')).toMatch(/^status: (?:done|blocked)/m);
    await untilResting(team, 'writer');
  }
  expect(await statusOf(team, 'daily')).toBe('done');
});

describe('a ticket that is edited by hand while its desk works', () => {
  const file = 'queue/a.md';
  const rename = (folder: string, to: string) => {
    mkdirSync(path.dirname(path.join(folder, to)), { recursive: true });
    renameSync(path.join(folder, file), path.join(folder, to));
  };

  /** The desk notes something and finishes, twice if it must, but only once it is let. */
  async function atWork(fields = '') {
    const turn = latch();
    const team = await openTeam({
      files: {
        ...desks,
        ...ticket('a', `owner: writer${fields}`, 'Order 200 m.\n'),
        ...ticket('b', 'owner: user'),
      },
      homeFiles: { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' },
      async script(request) {
        if (!ticketOf(request)) return 'Nothing to add.';
        await turn.opened;
        const { calls } = request;
        if (calls.length === 0) return update('a', { note: 'Ordered.\nFor March.' });
        const mustFinish = calls.length === 1 || calls.at(-1)!.text.includes('has changed');
        return mustFinish ? finish('a') : 'That is all.';
      },
    });
    await team.desks('up');
    await expect.poll(() => openings(team.requests)).toHaveLength(1);
    return Object.assign(team, { turn });
  }

  test('is shown to the desk again before it counts as done', async () => {
    await using team = await atWork();
    team.write({ [file]: team.read(file).replace('200 m', '20 m') });
    team.turn.open();
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
    expect(team.requests.some(({ everything }) => everything.includes('Order 20 m.'))).toBe(true);
  });

  test('waits for a new blocker, and the desk is not blamed', async () => {
    await using team = await atWork();
    team.write({ [file]: team.read(file).replace('owner:', 'blocked_by: b\nowner:') });
    team.turn.open();
    await expect.poll(() => statusOf(team, 'a')).toBe('open');
    expect(openings(team.requests)).toHaveLength(1);
    await team.desks('queue', 'move', 'b', 'done');
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
  });

  test('stops the desk when it is set aside', async () => {
    await using team = await atWork();
    rename(team.folder, 'queue/archive/a.md');
    await untilResting(team, 'writer');
    expect(openings(team.requests)).toHaveLength(1);
  });

  test('is done once when it is copied', async () => {
    await using team = await atWork();
    team.write({ 'queue/a copy.md': team.read(file) });
    await expect.poll(() => needsOf(team)).toMatchObject([{ action: 'queue/a copy.md' }]);
    team.turn.open();
    await expect.poll(() => statusOf(team, file)).toBe('done');
    await untilResting(team, 'writer');
    expect(openings(team.requests)).toHaveLength(1);
  });

  test('keeps the result of a check during which it is renamed', async () => {
    await using team = await atWork(
      '\ncheck: echo run >> runs; until test -e go; do sleep 0.05; done',
    );
    team.turn.open();
    await expect.poll(() => team.has('runs')).toBe(true);
    rename(team.folder, 'queue/a-linen.md');
    team.write({ go: '' });
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
    expect(team.read('runs')).toBe('run\n');
  });
});
