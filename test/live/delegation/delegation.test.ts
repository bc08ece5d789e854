import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { usualFile } from '../../../src/features/delegation/records';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { call, cliPath, openTeam, type TestScript } from '../../support/office';
import { complete } from '../../support/receiver';

const delegating: TestScript = ({ prompt, calls }) =>
  prompt.startsWith('Hand it over') && calls.length === 0
    ? call('mcp__desks__delegate', { task: 'Check the prices', waitMinutes: 60 })
    : 'Noted.';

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
