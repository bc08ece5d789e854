import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { defaultLimits } from '../../../src/features/changes/limits';
import type { Script } from '../../../src/agents/claude/scripted/model';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { allowBash, script, trust } from './team';

const files = { ...agent('web'), ...agent('growth'), ...allowBash, 'app.js': 'whole()\n' };
type Team = Awaited<ReturnType<typeof openTeam>>;

/** Told to begin, `web` half writes app.js and then does `next`. */
const halfWriting =
  (next: Script): Script =>
  (request) => {
    if (!request.prompt.startsWith('Begin')) return script(request);
    return request.calls[0]
      ? next(request)
      : call('Write', { file_path: 'app.js', content: 'half(' });
  };

test("a write to a file of another desk's running work is refused, naming it, until that ends", async () => {
  const waiting = latch();
  await using team = await openTeam({
    files,
    trust,
    script: halfWriting(() => waiting.opened.then(() => 'Done.')),
  });
  const asked = team.desks('ask', 'web', 'Begin');
  await expect.poll(() => team.read('app.js')).toBe('half(');
  const write = () => team.desks('ask', 'growth', 'run: echo more >> app.js');
  expect((await write()).answer).toContain(
    'web has changed "app.js" in work that is still running',
  );
  await team.desks('ask', 'growth', 'run: echo fine > other.js');
  expect([team.read('app.js'), team.has('other.js')]).toEqual(['half(', true]);

  waiting.open();
  await asked;
  await write();
  expect(team.read('app.js')).toBe('half(more\n');
});

test("so is a write to what another desk's script has written", async () => {
  const waiting = latch();
  await using team = await openTeam({
    files: { ...files, 'build.sh': 'printf "half(" > app.js' },
    trust,
    script: (request) =>
      request.desk === 'web' && request.calls[0]
        ? waiting.opened.then(() => 'Done.')
        : script(request),
  });
  const asked = team.desks('ask', 'web', 'run: bash build.sh');
  await expect.poll(() => team.read('app.js')).toBe('half(');
  const { answer } = await team.desks('ask', 'growth', 'run: echo more >> app.js');
  expect(answer).toContain('web has changed "app.js"');
  waiting.open();
  await asked;
});

test('a desk that was asked by the first may write it', async () => {
  const question = 'run: echo ")" >> app.js';
  await using team = await openTeam({
    files,
    trust,
    script: halfWriting(({ calls }) =>
      calls[1] ? 'Done.' : call('mcp__desks__ask', { to: 'growth', question }),
    ),
  });
  await team.desks('ask', 'web', 'Begin');
  expect(team.read('app.js')).toBe('half()\n');
});

test('if the first work is only set aside, the write goes ahead and both are told', async () => {
  await using team = await openTeam({ files, trust, script: halfWriting(() => 'Waiting.') });
  const web = (await team.office()).desk('web');
  const hold = web.deliver({ kind: 'task', from: 'user', text: 'Begin', note: '' }).keepOpen();
  await expect.poll(() => team.requests.length === 2 && !web.work).toBe(true);
  const { answer } = await team.desks('ask', 'growth', 'run: echo more >> app.js');
  expect(answer).toContain('web has changed "app.js" in work that is not finished');
  expect(team.read('app.js')).toBe('half(more\n');

  hold.resume({ from: 'user', text: 'Go on', note: '' });
  await expect.poll(() => team.requests.at(-1)!.everything).toContain('growth went to change');
});

/** Runs a command that should wait, denies it, and gives what its card said. */
async function heldCard(team: Team, command: string) {
  const asked = team.desks('ask', 'growth', `run: ${command}`);
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
  const [card] = await team.desks('gate', 'list');
  await team.desks('gate', 'deny', card.id);
  await asked;
  return JSON.stringify(card);
}

test("git stash waits while it would take another's uncommitted work, and not for the desk's own", async () => {
  await using team = await openTeam({ files, trust, script });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: team.folder });
  git('init', '-q');
  git('config', 'user.name', 'Owner');
  git('config', 'user.email', 'owner@example.com');
  git('add', '-A');
  git('commit', '-qm', 'Start');

  await team.desks('ask', 'growth', 'run: echo own >> app.js');
  await team.desks('ask', 'web', 'run: echo page > page.html');
  expect(await heldCard(team, 'git stash -u')).toContain('uncommitted work');
  await team.desks('ask', 'growth', 'run: git stash');
  expect([team.read('app.js'), team.has('page.html')]).toEqual(['whole()\n', true]);

  team.write({ 'app.js': 'By the user\n' });
  expect(await heldCard(team, 'git stash push -m wip')).toContain('uncommitted work');
});

test('what undo cannot cover waits, even among the paths that the desk owns', async () => {
  const own = { ...agent('growth', 'desk:\n  writes: [ads/**]'), 'ads/site/.git/HEAD': 'ref' };
  await using team = await openTeam({
    files: { ...files, ...own, 'ads/film.mov': '' },
    trust,
    script,
  });
  truncateSync(path.join(team.folder, 'ads/film.mov'), defaultLimits.fileBytes + 1);
  for (const command of [
    'rm ads/film.mov',
    'cp app.js ads/film.mov',
    'mv app.js ads/film.mov',
    'rm -rf ads',
  ]) {
    expect(await heldCard(team, command)).toContain('film.mov');
  }
  expect(await heldCard(team, 'rm -rf ads/site')).toContain('.git');
  await team.desks('ask', 'growth', 'run: cp app.js ads/');
  expect(team.has('ads/app.js')).toBe(true);
});
