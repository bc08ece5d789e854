import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openGatedTeam } from '../../support/gate-team';
import { openTeam } from '../../support/office';
import { ticket } from '../../support/queue';

const desks = agent('writer');
const claimed = (id: string, check: string, owner = 'writer') =>
  ticket(id, `status: doing\nowner: ${owner}\ncheck: ${JSON.stringify(check)}`);

test("a ticket's log is written in the user's language", async () => {
  await using team = await openTeam({
    files: { ...desks, ...claimed('a', 'test -d queue') },
    env: { DESKS_LANGUAGE: 'ko' },
  });
  await team.desks('queue', 'finish', 'a', '보았습니다');
  expect(team.read('queue/a.md')).toMatch(
    /\n## 로그\n\n- .* 사용자: 근거: 보았습니다\n- .* 오피스: 검사를 통과했습니다.\n$/,
  );
});

test('with no desk as its owner, a push hidden in a check waits at the gate; one in plain sight is asked about once', async () => {
  await using team = await openGatedTeam({
    files: {
      'tool.cjs': "process.exit(require('child_process').spawnSync('git', ['push']).status);",
      ...claimed('hidden', 'node tool.cjs', 'user'),
      ...claimed('plain', 'git push', 'user'),
    },
  });
  const denied = team.run(['queue', 'finish', 'hidden']);
  const push = await team.next();
  expect(push.choices.map(({ id }) => id)).toEqual(['once', 'deny']);
  await team.answer(push, 'deny');
  expect([(await denied).code, team.remote.pushes()]).toEqual([1, 0]);

  const approved = team.run(['queue', 'finish', 'hidden']);
  await team.answer(await team.next(), 'once');
  expect([(await approved).code, team.remote.pushes()]).toEqual([0, 1]);

  team.remote.commit();
  const plain = team.run(['queue', 'finish', 'plain']);
  await team.answer(await team.next('permission'), 'allow');
  expect([(await plain).code, team.remote.pushes()]).toEqual([0, 2]);
});
