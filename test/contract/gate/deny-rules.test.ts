import { expect, test } from 'vitest';
import { openGatedTeam } from '../../support/gate-team';

test.each([
  ['git push origin main', 'git push:*'],
  ['true && git push origin main', 'git push origin main'],
  ['sh ship.sh', 'sh ship.sh:*'],
])("the user's deny rule still stops what was approved: %s", async (command, rule) => {
  const permissions = { allow: ['Bash'], deny: [`Bash(${rule})`] };
  await using team = await openGatedTeam({
    files: { 'ship.sh': 'git push' },
    homeFiles: { '.claude/settings.json': JSON.stringify({ permissions }) },
  });
  const done = team.bash(command);
  await team.answer(await team.next(), 'approve');
  await done;
  expect(team.remote.pushes()).toBe(0);
});
