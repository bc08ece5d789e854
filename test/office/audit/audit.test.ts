import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { finish, needsOf, statusOf, ticket } from '../../support/queue';

test('the audit names the files that a desk added, edited and removed, also by a script', async () => {
  const files = {
    ...agent('a', 'desk: {writes: [out/]}'),
    '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}',
    ...{ 'prices.csv': '1', 'out/old.md': 'old' },
  };
  await using team = await openTeam({ files });
  await team.desks('ask', 'a', 'run: echo 1 > out/new.md; echo 1 > out/scratch.md; rm out/old.md');
  await team.desks(
    'ask',
    'a',
    `run: rm out/scratch.md; node -e "fs.writeFileSync('prices' + '.csv', '2')"`,
  );
  await team.desks('changes');
  const report = (await team.run(['audit', 'a'])).stdout;
  expect(report).toContain(
    '- Files added: `out/new.md`\n- Files edited: `prices.csv` (uncertain)\n- Files removed: `out/old.md`\n',
  );
  expect(report).toContain('outside its paths: `prices.csv`');
});

test('a command that the user denies at a prompt counts as denied, and not as used', async () => {
  await using team = await openTeam({ files: agent('a', 'tools: Bash') });
  const asked = team.desks('ask', 'a', 'run: node build.js > new.md');
  await expect.poll(() => needsOf(team)).toHaveLength(1);
  await team.desks('gate', 'deny', (await needsOf(team))[0]!.id);
  await asked;
  expect((await team.desks('audit', 'a')).desks).toMatchObject([
    {
      toolsUsed: [],
      toolsNeverUsed: ['Bash'],
      files: [],
      counts: { denied: 1 },
      latest: [{ by: 'user' }],
    },
  ]);
});

test("a ticket's check is not counted as a command of its desk", async () => {
  await using team = await openTeam({
    files: { ...agent('a', 'tools: Read'), ...ticket('t1', 'owner: a\ncheck: test -d queue') },
    script: () => finish('t1'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  const [{ toolsUsed }] = (await team.desks('audit', 'a')).desks;
  expect(toolsUsed).toContainEqual({ tool: 'check', calls: 1 });
  expect(toolsUsed).not.toContainEqual({ tool: 'Bash', calls: 1 });
});
