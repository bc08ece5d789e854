import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/fake/office';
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

test('a command that is always allowed runs for every desk until it is revoked', async () => {
  await using team = await openTeam({ files });
  const both = Promise.all([run(team, 'node -p 1'), run(team, 'node -p 1', 'b')]);
  await team.desks('gate', 'approve', (await prompts(team, 2))[0]!.id, '--choice', 'always');
  expect(await both).toEqual(['1', '1']);
  await team.desks('down');
  expect(await run(team, 'node -p 1', 'b')).toBe('1');

  const [allowance] = await team.desks('approvals');
  expect(allowance).toMatchObject({ kind: 'command', destination: 'node -p 1' });
  await team.desks('approvals', 'revoke', allowance.id);
  const again = Promise.all([run(team, 'node -p 1'), run(team, 'node -p 3', 'b')]);
  const asked = await prompts(team, 2);
  const offered = asked.filter(({ choices }) => choices.some(({ id }) => id === 'always'));
  expect(offered.map(({ action }) => action)).toEqual(['node -p 1']);
  for (const { id } of asked) await team.desks('gate', 'deny', id);
  await again;
});
