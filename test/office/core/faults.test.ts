import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

type Team = Awaited<ReturnType<typeof openTeam>>;

const files = { ...agent('a'), ...agent('b') };
const notices = (team: Team) => team.desks('gate', 'list', '--notices');

test('a merge conflict in desks.json raises one notice, which leaves when it is mended', async () => {
  await using team = await openTeam({ files: { ...files, 'desks/a/HANDOFF.md': '# a\n' } });
  await team.desks('up');

  team.write({ '.claude/desks.json': '{\n<<<<<<< HEAD\n"queue": "a"\n=======\n>>>>>>> b\n}\n' });
  expect((await team.desks('ask', 'a', 'run: touch made.txt')).answer).toContain('merge conflict');

  await expect
    .poll(() => notices(team))
    .toMatchObject([{ action: expect.stringMatching(/line 2: .*merge conflict/) }]);
  team.write({ '.claude/desks.json': '{}' });
  await expect.poll(() => notices(team)).toEqual([]);
});
