import path from 'node:path';
import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { ordinaryCommands } from '../../support/gate-commands';
import { openGatedTeam } from '../../support/fake/gate-team';
import { bash, factOf } from '../../support/gate-team';
import { call } from '../../support/fake/office';

test('ordinary commands pass unheld', async () => {
  await using team = await openGatedTeam({
    files: agent('dev', 'permissionMode: dontAsk'),
  });
  // The gate reads the whole command; the shell leaves before it runs any of it.
  await team.make(ordinaryCommands.map((command) => bash(`exit 0\n${command}`)));

  expect(ordinaryCommands.length).toBeGreaterThanOrEqual(100);
  expect((await team.desks('audit', 'dev')).desks).toMatchObject([
    {
      toolsUsed: [{ tool: 'Bash', calls: ordinaryCommands.length }],
      counts: { approved: 0, denied: 0, refused: 0 },
    },
  ]);
});

test("a job and a ticket's check wait at the gate too", async () => {
  await using team = await openGatedTeam();
  const job = team.desks('run', '--desk', 'dev', '--tools', 'Bash', '--prompt', 'run: git push');
  await team.answer(await team.next(), 'deny');
  expect((await job).text).toContain('Denied at the gate');
  expect(team.remote.pushes()).toBe(0);

  const { id } = await team.desks('queue', 'add', 'Ship', '--owner', 'dev', '--check', 'git push');
  const finished = team.desks('queue', 'finish', id);
  const need = await team.next();
  expect([need.action, team.remote.pushes()]).toEqual(['git push', 0]);
  await team.answer(need, 'approve');
  await finished;
  expect(team.remote.pushes()).toBe(1);
});

test('"from now on" covers one desk, kind and destination, until it is revoked', async () => {
  await using team = await openGatedTeam({
    files: agent('other'),
    homeFiles: { '.claude/settings.json': '{}' },
  });
  const isHeld = async (command: string, desk?: string) => {
    const result = team.bash(command, desk);
    await team.answer(await team.next(), 'deny');
    expect(await result).toContain('Denied');
  };
  const first = team.bash('git push');
  await team.desks('gate', 'approve', (await team.next()).id, '--choice', 'always');
  await first;

  await team.bash('git commit --allow-empty -m More && git push origin main');
  expect(team.remote.pushes()).toBe(2);
  await isHeld('git push --force');
  await isHeld('git push', 'other');
  await isHeld('git push ../elsewhere.git');

  const [approval] = await team.desks('approvals');
  expect(approval).toMatchObject({ desk: 'dev', kind: 'push', destination: team.remote.url });
  await team.desks('approvals', 'revoke', approval.id);
  await isHeld('git push');
});

test('the gatekeeper denies or recommends, and approves only the kinds that the user named', async () => {
  let verdict = 'deny';
  await using team = await openGatedTeam({
    files: agent('keeper', 'desk:\n  role: gatekeeper'),
    script: ({ prompt, calls }) => {
      const id = /Gate request (\w+) waits/.exec(prompt)?.[1];
      if (!id || calls.length > 0) return undefined;
      return call('mcp__desks__review_request', { id, verdict, reason: 'I read the diff.' });
    },
  });
  const reachesUser = async (result: Promise<string>) => {
    const need = await team.next();
    await team.answer(need, 'deny');
    await result;
    return factOf(need, 'Gatekeeper');
  };
  const plan = (text: string) => team.make([['mcp__desks__request_approval', { plan: text }]]);

  expect(await team.bash('git push')).toMatch(/gatekeeper.*I read the diff/);
  verdict = 'approve';
  expect(await reachesUser(team.bash('git push'))).toBe(
    'keeper recommends approval: I read the diff.',
  );

  expect((await team.run(['approvals', 'gatekeeper', 'force-push'])).code).toBe(2);
  await team.desks('approvals', 'gatekeeper', 'push', 'plan');
  expect(await reachesUser(team.bash('git push --force'))).toContain('recommends');
  expect(await reachesUser(team.bash('git push', 'keeper'))).toBeUndefined();
  expect(await reachesUser(plan('광고비 5만 원을 결제합니다'))).toContain('recommends');
  expect(team.remote.pushes()).toBe(0);

  expect(await plan('Post the January newsletter')).toContain('Approved by the gatekeeper');
  await team.bash('git push');
  expect(team.remote.pushes()).toBe(1);
  expect(await team.make([['mcp__desks__audit_team', {}]], 'keeper')).toContain(
    'approved by the gatekeeper',
  );
  expect(team.requests.find(({ desk }) => desk === 'dev')?.system).toContain('request_approval');
  expect(team.requests.find(({ desk }) => desk === 'dev')?.tools).not.toContain(
    'mcp__desks__audit_team',
  );
});

test('in an untrusted folder, write paths grant nothing and still protect', async () => {
  await using team = await openGatedTeam({
    files: {
      ...agent('dev', 'desk:\n  writes: [a/**]'),
      ...agent('sales', 'desk:\n  writes: [b/**]'),
    },
    trust: false,
  });
  const written = team.make([['Write', { file_path: path.join(team.folder, 'a/x'), content: '' }]]);
  await team.answer(await team.next('permission'), 'deny');
  await written;
  expect(await team.bash('mkdir b')).toContain('"sales"');
});
