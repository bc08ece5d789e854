import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent, type Files } from '../../support/folder';
import { openTeam } from '../../support/office';
import { withRemote } from '../../support/remote';

const soon = { timeout: 30_000 };

async function syncedTeam(files: Files = {}) {
  const team = await openTeam({
    files: {
      ...agent('a', 'desk: {writes: [out/]}'),
      '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}',
      ...files,
    },
  });
  const { git, commit } = withRemote(team.folder, team.home);
  git('config', 'core.quotePath', 'false');
  git('add', '.');
  commit();
  await team.desks('handoff', 'sync', 'commit');
  return Object.assign(team, {
    committed: () => git('show', '--name-status', '--no-renames', '--format=').split('\n'),
    notices: async () =>
      (await (await team.connect()).call(listNeeds, {})).map(({ title }) => title),
  });
}

test('sync takes what plain commands wrote, moved and removed', async () => {
  await using team = await syncedTeam({ 'old.md': 'a', 'gone.md': 'b', 'd/x.md': 'c' });
  await team.desks('ask', 'a', 'run: echo n > new.md; mv old.md 새이름.md; rm gone.md; mv d e');
  await expect
    .poll(team.committed, soon)
    .toEqual(['D\td/x.md', 'A\te/x.md', 'D\tgone.md', 'A\tnew.md', 'D\told.md', 'A\t새이름.md']);
});

test("sync leaves the user's drafts that a desk changed or moved, and says so", async () => {
  await using team = await syncedTeam({ 'prices.md': 'one\n', 'plan.md': 'one\n' });
  team.write({ 'prices.md': 'one\ndraft\n', 'plan.md': 'draft\n', 'out/mine.md': 'draft\n' });
  await team.desks('ask', 'a', 'run: mv plan.md moved.md');
  await team.desks('ask', 'a', 'run: echo two >> prices.md; echo n > out/new.md');
  await expect.poll(team.committed, soon).toEqual(['A\tout/new.md']);
  expect(await team.notices()).toEqual([
    expect.stringContaining('did not commit plan.md, moved.md,'),
    expect.stringContaining('did not commit prices.md,'),
  ]);
});

test('a failed sync is made up for after a restart, but for a file that the user changed', async () => {
  await using team = await syncedTeam();
  team.write({ '.git/index.lock': '' });
  await team.desks('ask', 'a', 'run: echo 1 > a.md; echo 1 > b.md; echo 1 > c.md');
  await expect.poll(team.notices, soon).toEqual([expect.stringContaining('holds a lock')]);
  await team.desks('down');
  rmSync(path.join(team.folder, '.git/index.lock'));
  team.write({ 'c.md': 'My own words' });
  await team.desks('ask', 'a', 'run: echo 2 >> b.md');
  await expect.poll(team.committed, soon).toEqual(['A\ta.md', 'A\tb.md']);
  await expect.poll(team.notices, soon).toEqual([]);
});
