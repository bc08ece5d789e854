import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { claudeBinary, claudeName } from '../../support/claude';
import { agent, scratchFolder } from '../../support/folder';
import { openTeam } from '../../support/office';

test('one name has one process, however many clients race to start it, and starting calls no model', async () => {
  await using team = await openTeam({ files: agent('a') });

  const started = await Promise.all(Array.from({ length: 5 }, () => team.desks('start', 'a')));

  expect(new Set(started.map(({ process }) => process.pid)).size).toBe(1);
  expect(started[0]).toMatchObject({ state: 'idle', process: { credential: 'api-key' } });
  expect(team.requests).toEqual([]);

  const office = team.officePid();
  await team.desks('down');
  expect([markOf(started[0].process.pid), markOf(office)]).toEqual([undefined, undefined]);
});

test('a message waits while Claude Code is missing during an update', async () => {
  using bin = scratchFolder();
  const link = path.join(bin.path, claudeName);
  symlinkSync(claudeBinary(), link);
  await using team = await openTeam({ files: agent('a'), env: { DESKS_CLAUDE: link } });
  await team.desks('up');
  await team.desks('start', 'a');
  await team.desks('stop', 'a');

  rmSync(link);
  await team.desks('send', 'a', 'hello');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'retrying' });
  symlinkSync(claudeBinary(), link);

  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ state: 'answered' }]);
});
