import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';

type Team = Awaited<ReturnType<typeof openTeam>>;

/** One turn of the user's own Claude Code. */
function ownSession({ env, folder }: Team, ...args: string[]) {
  const running = promisify(execFile)(env.DESKS_CLAUDE, ['-p', ...args], { cwd: folder, env });
  running.child.stdin!.end();
  return running;
}

const deleteTranscripts = ({ env }: Team) =>
  rmSync(path.join(env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true });

test('a sentence typed before a /compact is found after the transcript is deleted', async () => {
  await using team = await openTeam({ script: () => 'Noted.' });
  const sentence = '입금 전에는 절대 발송하지 마세요';
  await ownSession(team, sentence);
  await ownSession(team, '--continue', 'Thank you');
  await ownSession(team, '--continue', '/compact');
  await ownSession(team, '--continue', 'What did I say?');
  expect(team.requests.at(-1)!.everything).not.toContain(sentence);

  // Any command keeps the archive; no office and no editor has run.
  await team.desks('list');
  deleteTranscripts(team);

  const hits = await team.desks('search', '절대 발송');
  expect(hits).toMatchObject([{ role: 'user', excerpt: sentence, session: expect.any(String) }]);
  const { stdout } = await team.run(['archive', 'show', hits[0].id, '--around', '20']);
  expect(stdout).toMatch(/발송하지 마세요[^]*Noted\.[^]*What did I say\?/);
});

test("the office keeps a desk's last words and its subagent's as it closes", async () => {
  await using team = await openTeam({
    files: agent('chief'),
    script({ desk, prompt, calls }) {
      if (desk === undefined) return 'The heron is grey';
      if (calls.length > 0 || !prompt.startsWith('Go')) return 'The otter is brown';
      return call('Agent', {
        description: 'look',
        prompt: 'Look',
        subagent_type: 'general-purpose',
      });
    },
  });
  await team.desks('ask', 'chief', 'Go');
  await team.desks('down');
  deleteTranscripts(team);

  expect((await team.desks('search', 'otter'))[0]).toMatchObject({
    desk: 'chief',
    role: 'assistant',
  });
  expect(await team.desks('search', 'heron', '--who', 'general-purpose')).toMatchObject([
    { desk: 'chief', subagent: 'general-purpose', excerpt: 'The heron is grey' },
  ]);
});
