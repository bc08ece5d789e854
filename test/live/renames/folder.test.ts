import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';

test('after a rename the old office ends, and the records are offered to the new path', async () => {
  await using team = await openTeam({ files: agent('a') });
  const moved = `${team.folder} 2`;
  const there = (...args: string[]) => team.run(args, { cwd: moved });
  const json = async (...args: string[]) => JSON.parse((await there('--json', ...args)).stdout);
  await team.desks('up');
  await team.desks('ask', 'a', 'Before?');
  const [office, { totalUsd }] = [team.officePid(), await team.desks('cost')];

  renameSync(team.folder, moved);
  try {
    await expect.poll(() => markOf(office)).toBeUndefined();
    expect(existsSync(team.folder)).toBe(false);
    expect((await there('list')).stderr).toContain(`This folder was ${team.folder}.`);
    await there('ask', 'a', 'After?');

    expect(await json('bring-records')).toEqual({ from: team.folder });

    expect(await json('exchanges')).toMatchObject([
      { question: 'Before?' },
      { question: 'After?' },
    ]);
    expect((await json('cost')).totalUsd).toBeCloseTo(2 * totalUsd);
    expect((await there('list')).stderr).toBe('');
  } finally {
    await there('down');
    renameSync(moved, team.folder);
  }
});

test('a copy is offered nothing, and gets the records only once the original is gone', async () => {
  await using team = await openTeam({ files: agent('a') });
  await team.desks('ask', 'a', 'Before?');
  await team.desks('down');
  const copy = `${team.folder} 2`;
  const there = (...args: string[]) => team.run(args, { cwd: copy });
  cpSync(team.folder, copy, { recursive: true });

  expect((await there('list')).stderr).toBe('');
  expect(await there('bring-records')).toMatchObject({ code: 2 });
  expect((await there('bring-records', team.folder)).stderr).toContain('is still there');
  rmSync(team.folder, { recursive: true });
  expect(await there('bring-records', team.folder)).toMatchObject({ code: 0 });
  expect((await there('exchanges')).stdout).toContain('Before?');
  renameSync(copy, team.folder);
});
