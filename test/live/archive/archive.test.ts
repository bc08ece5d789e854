import { execFile } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';
import { transcriptIn } from '../../support/transcript';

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

test("a desk finds another desk's words, and the user's only once allowed", async () => {
  await using team = await openTeam({
    files: { ...agent('chief', 'tools: Read'), ...agent('sourcing') },
    script({ desk, calls }) {
      if (desk !== 'chief') return 'Noted.';
      const search = call('mcp__desks__search', { text: 'linen', role: 'user' });
      return calls[0]?.text ?? search;
    },
  });
  await ownSession(team, '--name', 'sourcing', 'My linen is private');
  await team.desks('ask', 'sourcing', 'The linen costs 4.20');
  await expect
    .poll(() => team.desks('search', 'linen', '--who', 'sourcing'))
    .toMatchObject([{ desk: 'sourcing', excerpt: 'The linen costs 4.20' }]);

  const { answer } = await team.desks('ask', 'chief', 'Look it up');
  expect(answer).toContain('The linen costs 4.20');
  expect(answer).not.toContain('private');
  const fromShell = await team.run(['search', 'linen'], { env: { DESKS_DESK: 'chief' } });
  expect(fromShell.stdout).toContain('4.20');
  expect(fromShell.stdout).not.toContain('private');

  await team.desks('archive', 'set', '--desks-search', 'all');
  expect((await team.desks('ask', 'chief', 'Again')).answer).toContain('My linen is private');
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

test("a rehearsal searches its own talk, and never the user's", async () => {
  await using team = await openTeam({ files: agent('chief'), env: { DESKS_REHEARSAL: '1' } });
  transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder).say('user', 'real linen');
  await team.desks('ask', 'chief', 'rehearsed linen');
  await expect
    .poll(() => team.desks('search', 'linen', '--role', 'user'))
    .toMatchObject([{ excerpt: 'rehearsed linen' }]);
  expect(existsSync(path.join(team.env.DESKS_HOME, 'archive'))).toBe(false);
});

test('purging needs a confirmation, and writes nothing into the folder', async () => {
  await using team = await openTeam();
  transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder).say('user', 'linen');
  expect(await team.run(['archive', 'purge'])).toMatchObject({ code: 2 });
  expect(await team.desks('archive')).toMatchObject({ folder: { conversations: 1 } });
  expect(await team.desks('archive', 'purge', '--yes')).toMatchObject({ folder: { bytes: 0 } });
  expect(await team.desks('search', 'linen')).toEqual([]);
  expect(readdirSync(team.folder)).toEqual(['.keep']);
});
