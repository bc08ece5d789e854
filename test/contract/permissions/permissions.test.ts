import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';
import { needsOf } from '../../support/queue';

type Team = Awaited<ReturnType<typeof openTeam>>;
const files = {
  ...agent('a'),
  ...agent('b'),
  '주문.csv': 'apron\n',
  '비밀.txt': 'hidden\n',
  '.claude/settings.json': JSON.stringify({
    permissions: {
      allow: ['Bash(node -p 6*7)'],
      ask: ['Bash(node -p 3)'],
      deny: ['Bash(cat 비밀.txt)'],
    },
  }),
};
const run = async (team: Team, command: string, desk = 'a'): Promise<string> =>
  (await team.desks('ask', desk, `run: ${command}`)).answer;
async function prompts(team: Team, count: number) {
  await expect.poll(() => needsOf(team)).toHaveLength(count);
  return needsOf(team);
}

test("a trusted folder's allow rules hold, and Korean file names cause no prompt", async () => {
  await using team = await openTeam({ files, trust: ['--edits'] });
  expect(await run(team, 'node -p 6*7')).toBe('42');
  expect(await run(team, 'mkdir -p 결과 && cp 주문.csv 결과/ && cat 결과/주문.csv')).toBe('apron');
  expect(await run(team, 'cat 비밀.txt')).toContain('denied');
});

test('without trust, both still ask', async () => {
  await using team = await openTeam({ files, trust: false });
  const answers = Promise.all([run(team, 'node -p 6*7'), run(team, 'mkdir 결과', 'b')]);
  for (const { id } of await prompts(team, 2)) await team.desks('gate', 'deny', id);
  expect(await answers).toEqual(['The user said no.', 'The user said no.']);
});

test("a command under the user's ask rule cannot be allowed for always", async () => {
  await using team = await openTeam({ files });
  const both = Promise.all([run(team, 'node -p 1'), run(team, 'node -p 3', 'b')]);
  const asked = await prompts(team, 2);
  const offered = asked.filter(({ choices }) => choices.some(({ id }) => id === 'always'));
  expect(offered.map(({ action }) => action)).toEqual(['node -p 1']);
  for (const { id } of asked) await team.desks('gate', 'deny', id);
  await both;
});
