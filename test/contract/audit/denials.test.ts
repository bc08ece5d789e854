import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';

test('Claude Code tells of a command that a rule denied, and not of one that failed', async () => {
  const permissions = { allow: ['Bash'], deny: ['Bash(touch:*)'] };
  await using team = await openTeam({
    files: { ...agent('a'), '.claude/settings.json': JSON.stringify({ permissions }) },
  });
  await team.desks('ask', 'a', 'run: touch new.md');
  await team.desks('ask', 'a', 'run: false');
  expect((await team.desks('audit', 'a')).desks).toMatchObject([
    { toolsUsed: [{ tool: 'Bash', calls: 1 }], latest: [{ action: 'touch new.md', by: 'rule' }] },
  ]);
});
