import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { usualFile } from '../../../src/features/delegation/records';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { call, cliPath, openTeam, type TestScript } from '../../support/office';
import { complete, setStatus } from '../../support/receiver';

const delegating: TestScript = ({ prompt, calls }) =>
  prompt.startsWith('Hand it over') && calls.length === 0
    ? call('mcp__desks__delegate', { task: 'Check the prices', waitMinutes: 60 })
    : 'Noted.';

test('the CLI prints the outcome of its own wait, and no office is needed', async () => {
  await using team = await openTeam({ trust: false });
  const first = team.run(['--json', 'delegate', 'First', '--wait']);
  await expect.poll(() => team.has(usualFile)).toBe(true);
  const second = team.run(['delegate', 'Second', '--wait', '5']);
  await expect.poll(() => team.desks('delegations')).toHaveLength(2);
  setStatus(team.folder, (await team.desks('delegations'))[1].file, 'Declined\nreason: Too busy');
  expect(await second).toMatchObject({ code: 1, stdout: '"Second" was declined. Too busy\n' });

  complete(team.folder, usualFile, '결론: 좋음\n');
  const { code, stdout } = await first;
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { file: usualFile, status: 'completed', preview: '결론: 좋음' },
  ]);
  expect(team.officePid()).toBeNaN();
});

test('a wait that times out exits with 1, and says so in the request', async () => {
  await using team = await openTeam({ trust: false });
  const { code, stdout } = await team.run(['--json', 'delegate', 'Task', '--wait', '0.005']);
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'timed-out']);
  expect(team.read(usualFile)).toContain('The wait timed out');
});

test('Ctrl+C says in the request that nobody waits', async () => {
  await using team = await openTeam({ trust: false });
  const cli = spawn(process.execPath, [cliPath, 'delegate', 'Task', '--wait'], {
    cwd: team.folder,
    env: team.env,
  });
  const exited = once(cli, 'exit');
  await once(cli.stderr, 'data');
  // Windows cannot send Ctrl+C to a child.
  if (process.platform === 'win32') await team.desks('delegations', 'cancel', usualFile);
  else cli.kill('SIGINT');
  expect(await exited).toEqual([1, null]);
  expect(team.read(usualFile)).toContain('The wait was cancelled');
});

test('a desk is woken once with the result, though the office was restarted meanwhile', async () => {
  await using team = await openTeam({ files: agent('chief'), script: delegating });
  await team.desks('ask', 'chief', 'Hand it over');
  const notices = async () => (await team.connect()).call(listNeeds, {});
  expect(await notices()).toMatchObject([
    { desk: 'chief', action: expect.stringContaining(usualFile) },
  ]);

  await team.desks('down');
  complete(team.folder, usualFile, 'Prices are fine');
  await team.desks('up');
  const woken = () => team.requests.filter(({ prompt }) => prompt.includes('> Prices are fine'));
  await expect
    .poll(woken)
    .toMatchObject([{ desk: 'chief', everything: expect.stringContaining('Hand it over') }]);
  await expect.poll(notices).toEqual([]);

  await team.desks('down');
  await team.desks('up');
  await team.desks('ask', 'chief', 'Anything else?');
  expect(woken()).toHaveLength(1);
});

test('two tasks that begin alike each bring their own line to paste', async () => {
  await using team = await openTeam({ files: agent('chief'), script: delegating });
  await team.desks('ask', 'chief', 'Hand it over');
  await team.desks('ask', 'chief', 'Hand it over again');
  const files = (await team.desks('delegations')).map(({ file }: { file: string }) => file);
  expect(await team.desks('gate', 'list', '--notices')).toMatchObject(
    [0, 1].map((at) => ({ action: expect.stringContaining(files[at]) })),
  );
});

test('a read-only desk reviews in a fresh conversation, and its answer becomes the result', async () => {
  await using team = await openTeam({
    files: { ...agent('legal', 'tools: Read'), 'plan.md': 'A plan' },
    script: ({ prompt }) =>
      prompt.includes('fresh eyes') ? 'Sound.\n\n## Blockers\nNone' : 'Noted.',
  });
  await team.desks('ask', 'legal', 'Remember the blue folder');
  const { status, result } = await team.desks('review', 'plan.md', '--desk', 'legal');
  expect([status, team.read(result)]).toEqual(['completed', 'Sound.\n\n## Blockers\nNone\n']);
  const { everything } = team.requests.find(({ prompt }) => prompt.includes('fresh eyes'))!;
  expect(everything).toContain('plan.md');
  expect(everything).not.toContain('blue folder');
});
