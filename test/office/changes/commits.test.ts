import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { needsOf } from '../../support/queue';
import { withRemote } from '../../support/remote';
import { allowBash, script, trust } from './team';

test.each([
  ['removes it', 'rm -rf .git', 'main'],
  [
    'begins it anew',
    'rm -rf .git; git init -qb main; git commit -qm New --allow-empty',
    'restored/main',
  ],
])("git's history comes back after a script that %s", async (_, commands, branch) => {
  await using team = await openTeam({
    files: {
      ...agent('sales'),
      ...allowBash,
      'clean.js': `require('child_process').execSync('${commands}')`,
    },
    trust,
    script,
  });
  const { git, commit } = withRemote(team.folder, team.home);
  await team.desks('ask', 'sales', 'run: echo first');
  commit();
  const unpushed = git('rev-parse', 'HEAD');
  expect(await needsOf(team)).toEqual([]);

  await team.desks('ask', 'sales', 'run: node clean.js');
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([{ title: expect.stringMatching(/history/) }]);
  await team.desks('ask', 'sales', 'run: echo again');
  await team.close();
  await team.desks('gate', 'approve', (await needsOf(team))[0]!.id);

  await expect.poll(() => readdirSync(team.state()).join()).not.toContain('commits-lost');
  expect(git('rev-parse', branch)).toBe(unpushed);
  if (branch === 'main')
    expect(git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe('origin/main');
  expect(await needsOf(team)).toEqual([]);
});
