import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent, type Files } from '../../support/folder';
import { finish, needsOf, statusOf, ticket, ticketOf } from '../../support/queue';
import { withRemote } from '../../support/remote';

const soon = { timeout: 30_000 };

async function pushingTeam(files: Files = {}) {
  const team = await openTeam({
    files: { ...agent('a'), ...files },
    script: (request) => (request.calls.length === 0 ? finish(ticketOf(request) ?? '') : 'Done.'),
  });
  const remote = withRemote(team.folder, team.home);
  remote.git('add', '.');
  remote.commit();
  remote.git('push');
  return Object.assign(team, { remote, status: await team.desks('handoff', 'sync', 'push') });
}

test('with no other computer, a remote that is out of reach holds no work up', async () => {
  await using team = await pushingTeam();
  team.remote.git('remote', 'set-url', 'origin', 'gone');
  team.write(ticket('T1', 'status: open\nowner: a'));
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'T1'), soon).toBe('done');
  await expect.poll(() => team.remote.git('status', '--short'), soon).toBe('');
});

test('a board that git ignores is told of, and handoffs are pushed all the same', async () => {
  await using team = await pushingTeam({ '.gitignore': 'queue\n' });
  expect(team.status.trouble).toContain('Git is set to ignore queue');
  team.write({ 'desks/a/HANDOFF.md': '# a\n' });
  await team.run(['sync', 'now']);
  expect(team.remote.git('ls-tree', '-r', '--name-only', 'origin/main')).toContain('HANDOFF.md');
});

test('the question about a pushing hook goes when the hook does', async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'git push' }] }] };
  await using team = await openTeam({
    files: { ...agent('a'), '.claude/settings.json': JSON.stringify({ hooks }) },
  });
  await team.desks('start', 'a');
  expect(await needsOf(team)).toMatchObject([{ action: 'git push' }]);
  team.write({ '.claude/settings.json': '{}' });
  await expect.poll(() => needsOf(team), soon).toEqual([]);
});
