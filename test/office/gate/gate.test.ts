import path from 'node:path';
import { expect, test } from 'vitest';
import { keys } from '../../support/keys';
import { agent } from '../../support/folder';
import { ordinaryCommands } from '../../support/gate-commands';
import { openGatedTeam } from '../../support/fake/gate-team';
import { bash, factOf } from '../../support/gate-team';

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
  expect(await team.bash('touch b/x')).toContain('"sales"');
});

test('a push card names the files that hold a key, committed or about to be', async () => {
  await using team = await openGatedTeam();
  team.write({ 'saved.md': keys.github, 'draft.md': `a\n${keys.stripe}`, 'plain.md': 'apron' });
  team.remote.git('add', 'saved.md');
  team.remote.git('commit', '-m', 'Save');
  const result = team.bash('git add -A && git commit -m More && git push');
  const need = await team.next();
  await team.answer(need, 'deny');
  await result;
  expect(factOf(need, 'Files with what looks like a key')).toBe(
    'saved.md (github)\ndraft.md:2 (stripe)',
  );
});

test('a push that is allowed from now on still waits if it holds a key', async () => {
  await using team = await openGatedTeam();
  const first = team.bash('git push');
  await team.answer(await team.next(), 'always');
  await first;
  team.write({ 'saved.md': keys.github });
  team.remote.git('add', 'saved.md');
  team.remote.git('commit', '-m', 'Save');
  const second = team.bash('git push');
  const need = await team.next();
  await team.answer(need, 'deny');
  await second;
  expect(factOf(need, 'Files with what looks like a key')).toBe('saved.md (github)');
});

test('a push card lists its commits and files, and says what "from now on" would cover', async () => {
  await using team = await openGatedTeam();
  team.write({ '가격.csv': '1', 'draft.md': '' });
  team.remote.git('add', '가격.csv');
  team.remote.git('commit', '-m', 'Raise prices');
  const cardOf = async (command: string) => {
    const result = team.bash(command);
    const need = await team.next();
    await team.answer(need, 'deny');
    await result;
    return (label: string) => factOf(need, label);
  };

  const push = await cardOf('git push');
  expect(push('Commits')).toMatch(/^\w+ Raise prices(\n|$)/);
  expect(push('Commits')!.split('\n')).toHaveLength(
    Number(team.remote.git('rev-list', '--count', 'origin/main..')),
  );
  expect(push('Files')).toBe('가격.csv');
  expect(push('Allow From Now On')).toContain('Forcing and deleting still wait');
  expect(
    (await cardOf('git add -A && git commit -m More && git push'))(
      'Files that it may commit first',
    ),
  ).toContain('draft.md');

  const deletion = await cardOf('git push origin :old');
  expect([deletion('Commits'), deletion('Allow From Now On')]).toEqual([
    undefined,
    expect.stringContaining('delete "old"'),
  ]);
});

test('an MCP tool passes if it is read-only; for another the user says always, each time or never', async () => {
  await using team = await openGatedTeam({
    files: {
      ...agent('other'),
      '.claude/desks.json': '{"gate": {"rules": [{"tool": "mcp__bank__*"}]}}',
    },
  });
  team.agent.readOnlyTools.add('mcp__shop__orders').add('mcp__bank__balance');
  const use = (tool: string, input = {}, desk?: string) =>
    team.make([[`mcp__${tool}`, input]], desk);
  const answered = async (result: Promise<string>, choice: string) => {
    const need = await team.next();
    await team.answer(need, choice);
    return { need, said: await result };
  };
  expect(await use('shop__orders')).toContain('ran');
  expect((await answered(use('bank__balance'), 'once')).need.title).toBe(
    "The team's own rule: mcp__bank__*",
  );

  const { need } = await answered(use('shop__restock'), 'once');
  expect(need.choices.map(({ id }) => id)).toEqual(['once', 'always', 'deny', 'never']);
  await answered(use('shop__restock'), 'always');
  expect(await use('shop__restock', { count: 2 }, 'other')).toContain('ran');
  expect((await answered(use('shop__restock', { to: 'kim' }), 'deny')).said).toContain('Denied');

  await answered(use('shop__refund'), 'never');
  expect(await use('shop__refund', {}, 'other')).toContain('No desk may ever use this tool');
  const never = (await team.desks('approvals')).find(({ kind }) => kind === 'never');
  await team.desks('approvals', 'revoke', never.id);
  expect((await answered(use('shop__refund'), 'once')).said).toContain('ran');
});
