import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { latch, openTeam } from '../../support/fake/office';
import { finish, needsOf, statusOf, ticket, ticketOf } from '../../support/queue';

const desks = { ...agent('writer'), ...agent('reader', 'tools: Read') };
const claimed = (id: string, check: string, owner = 'writer') =>
  ticket(id, `status: doing\nowner: ${owner}\ncheck: ${JSON.stringify(check)}`);
const permissions = (rules: object) => ({
  '.claude/settings.json': JSON.stringify({ permissions: rules }),
});

test('a check that keeps failing blocks the ticket with the failure as it was', async () => {
  await using team = await openTeam({
    files: { ...desks, ...claimed('a', 'echo 견적 is missing; exit 3') },
    script: ({ calls }) => (calls.at(-1)?.text.includes('blocked') ? 'I give up.' : finish('a')),
  });
  await team.desks('up');
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([
      { desk: 'writer', action: 'The check failed 3 times (exit code 3). 견적 is missing' },
    ]);
  expect(await statusOf(team, 'a')).toBe('blocked');
});

test('marking a claimed ticket done by hand sets off its check, whatever the edit claims', async () => {
  await using team = await openTeam({ files: { ...desks, ...claimed('a', 'test -f proof') } });
  await team.desks('start', 'reader');
  const forged = 'status: done\nowner: writer\nverified: true';
  team.write(ticket('a', forged));
  await expect.poll(() => team.read('queue/a.md')).toContain('The check failed');
  expect(await team.desks('queue', 'show', 'a')).toMatchObject({
    status: 'doing',
    check: 'test -f proof',
  });

  expect((await team.run(['queue', 'move', 'a', 'done'])).code).toBe(1);
  team.write({ proof: '' });
  expect(await team.desks('queue', 'move', 'a', 'done')).toMatchObject({ proof: 'verified' });
});

test('a result typed while no office ran is checked when the team starts', async () => {
  const forged = 'status: done\nowner: writer\ncheck: test -f proof\nverified: true';
  await using team = await openTeam({ files: { ...desks, ...ticket('a', forged) } });
  expect(await team.desks('queue', 'show', 'a')).toMatchObject({ proof: 'pending' });
  await team.desks('up');
  await expect.poll(() => team.read('queue/a.md')).toContain('The check failed');
});

test('no check runs in a folder that is not trusted', async () => {
  await using team = await openTeam({
    files: { ...desks, ...claimed('a', 'touch ran') },
    homeFiles: permissions({ allow: ['Bash'] }),
    trust: false,
  });
  const { code, stdout } = await team.run(['queue', 'finish', 'a']);
  expect([code, team.has('ran')]).toEqual([1, false]);
  expect(stdout).toContain('not trusted');
});

test("a check has its owner's permissions, and the user approves any other text once", async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...permissions({ allow: ['Bash(touch *)'], deny: ['Bash(mkdir:*)'] }),
      ...claimed('allowed', 'touch one'),
      ...claimed('denied', 'true && mkdir two'),
      ...claimed('first', 'touch three', 'reader'),
      ...claimed('second', 'touch three', 'reader'),
    },
  });
  expect(await team.desks('queue', 'finish', 'allowed')).toMatchObject({ proof: 'verified' });
  expect((await team.run(['queue', 'finish', 'denied'])).stdout).toContain('rule denies it');

  const first = team.desks('queue', 'finish', 'first');
  const asked = async () => (await needsOf(team)).filter(({ tool }) => tool === 'Bash');
  await expect.poll(asked).toMatchObject([{ desk: 'reader', input: { command: 'touch three' } }]);
  expect(['one', 'two', 'three'].map(team.has)).toEqual([true, false, false]);
  await team.desks('gate', 'approve', (await asked())[0]!.id);
  expect(await first).toMatchObject({ proof: 'verified' });
  expect(await team.desks('queue', 'finish', 'second')).toMatchObject({ proof: 'verified' });
});

test('a check needs no approval in the sandbox, and without one a blanket rule is not enough', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...permissions({ allow: ['Bash'] }),
      ...claimed('first', 'node -v'),
      ...claimed('reading', 'test -d queue', 'reader'),
      ...claimed('second', 'node -v'),
    },
  });
  for (const id of ['first', 'reading']) {
    expect(await team.desks('queue', 'finish', id)).toMatchObject({ proof: 'verified' });
  }
  team.agent.canSandbox = false;
  const second = team.desks('queue', 'finish', 'second');
  await expect.poll(() => needsOf(team)).toMatchObject([{ title: "Run a ticket's check" }]);
  await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);
  expect(await second).toMatchObject({ proof: 'verified' });
});

test('a check that would do something irreversible waits at the gate', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...permissions({ allow: ['Bash'] }),
      ...claimed('a', 'touch ran; git push --force'),
    },
  });
  const finishing = team.run(['queue', 'finish', 'a']);
  await expect.poll(() => needsOf(team)).toMatchObject([{ kind: 'gate', desk: 'writer' }]);
  await team.desks('gate', 'deny', (await needsOf(team))[0]!.id);
  expect([(await finishing).code, team.has('ran'), await statusOf(team, 'a')]).toEqual([
    1,
    false,
    'blocked',
  ]);
});

test('a ticket whose check is under way is neither started nor given up on', async () => {
  const turn = latch();
  await using team = await openTeam({
    files: {
      ...desks,
      ...claimed('begun', 'touch one'),
      ...ticket('next', 'status: open\nowner: writer\ncheck: touch two'),
    },
    script: () => turn.opened.then(() => 'Not yet.'),
  });
  team.agent.canSandbox = false;
  await team.desks('up');
  await expect.poll(() => team.requests).toHaveLength(1);
  const finishing = ['begun', 'next'].map((id) => team.run(['queue', 'finish', id]));
  await expect.poll(() => needsOf(team)).toHaveLength(2);
  turn.open();
  await team.desks('ask', 'writer', 'Is your turn over?');

  for (const [at, command] of ['touch one', 'touch two'].entries()) {
    const need = (await needsOf(team)).find(({ action }) => action === command)!;
    await team.desks('gate', 'approve', need.id);
    expect(await finishing[at]).toMatchObject({ code: 0 });
  }
  expect(team.requests.flatMap((request) => ticketOf(request) ?? [])).toEqual(['begun']);
});

test('with no desk as its owner, a gated check is asked about each time, and a deny rule holds', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...permissions({ deny: ['Bash(mkdir:*)'] }),
      ...claimed('first', 'rm -rf drafts', 'user'),
      ...claimed('second', 'rm -rf drafts', 'user'),
      ...claimed('denied', 'mkdir two', 'user'),
    },
  });
  const asked = async () => (await needsOf(team)).filter(({ tool }) => tool === 'Bash');
  for (const [id, choice] of [
    ['first', 'approve'],
    ['second', 'deny'],
  ] as const) {
    team.write({ 'drafts/.git/HEAD': 'History, which undo does not cover' });
    const finishing = team.run(['queue', 'finish', id]);
    await expect.poll(asked).toHaveLength(1);
    await team.desks('gate', choice, (await asked())[0]!.id);
    await finishing;
    expect(team.has('drafts')).toBe(choice === 'deny');
  }
  expect((await team.run(['queue', 'finish', 'denied'])).stdout).toContain('rule denies it');
});

test('a check is judged as its ticket, while its owner is in a job that may only read', async () => {
  const never = latch();
  await using team = await openTeam({
    files: {
      ...desks,
      ...claimed('a', 'test -d queue'),
      '.claude/desks.json': JSON.stringify({
        jobs: { digest: { desk: 'writer', prompt: 'Read the news.', tools: ['Read'] } },
      }),
    },
    script: () => never.opened.then(() => 'Read.'),
  });
  const job = team.run(['run', 'digest']);
  await expect.poll(() => team.requests).toHaveLength(1);
  expect(await team.desks('queue', 'finish', 'a')).toMatchObject({ proof: 'verified' });
  never.open();
  expect(await job).toMatchObject({ code: 0 });
});

test('a check is called off when its ticket is dropped', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...permissions({ allow: ['Bash'] }),
      ...claimed('a', 'touch ran; sleep 60'),
    },
  });
  const finishing = team.run(['queue', 'finish', 'a']);
  await expect.poll(() => team.has('ran')).toBe(true);
  await team.desks('queue', 'move', 'a', 'dropped');
  expect((await finishing).stderr).toContain('was changed while its check ran');
  expect(await statusOf(team, 'a')).toBe('dropped');
});
