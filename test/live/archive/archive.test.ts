import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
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

test("a desk finds another desk's words, and the user's only once allowed", async () => {
  await using team = await openTeam({
    files: { ...agent('chief', 'tools: Read'), ...agent('sourcing') },
    script({ desk, calls }) {
      if (desk !== 'chief') return 'Noted.';
      const search = call('mcp__desks__search', { text: 'linen', in: 'conversations' });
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

test("a rehearsal searches its own talk, and never the user's", async () => {
  await using team = await openTeam({ files: agent('chief'), env: { DESKS_REHEARSAL: '1' } });
  transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder).say('user', 'real linen');
  await team.desks('ask', 'chief', 'rehearsed linen');
  await expect
    .poll(() => team.desks('search', 'linen', '--role', 'user'))
    .toMatchObject([{ excerpt: 'rehearsed linen' }]);
  expect(existsSync(path.join(team.env.DESKS_HOME, 'archive'))).toBe(false);
});
