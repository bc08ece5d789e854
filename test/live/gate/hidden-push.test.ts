import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bash, inSubagent, openGatedTeam } from '../../support/gate-team';
import { withRemote } from '../../support/remote';

/** A script that the gate cannot read. It notes each run, and hides what git says. */
const tool = {
  'tool.cjs': `require('fs').appendFileSync('runs', '.');
    const git = require('child_process').spawnSync('git', ['push', ...process.argv.slice(2)]);
    console.log('exit', git.status);`,
};

test('a push hidden in a script waits, and goes on when approved without the script running again', async () => {
  await using team = await openGatedTeam({
    files: { ...tool, '.claude/settings.json': '{"env": {"GIT_CONFIG_COUNT": "0"}}' },
  });
  const { remote } = team;
  const done = team.make([inSubagent([bash('node tool.cjs --no-verify')])]);

  const need = await team.next();
  expect(need.action).toBe(
    `git push ${remote.url} ${remote.git('rev-parse', 'HEAD')}:refs/heads/main`,
  );
  expect(remote.pushes()).toBe(0);
  await team.answer(need, 'approve');

  expect(await done).toContain('exit 0');
  expect([remote.pushes(), team.read('runs')]).toEqual([1, '.']);
  expect(remote.git('rev-parse', 'origin/main')).toBe(remote.git('rev-parse', 'HEAD'));
});

test('an approval lifts the block for one call only, and a standing one never covers force', async () => {
  await using team = await openGatedTeam({ files: tool });
  const { remote } = team;
  const visible = team.bash('git push');
  await team.answer(await team.next(), 'always');
  await visible;

  remote.commit();
  expect(await team.bash('node tool.cjs')).toContain('exit 0');
  remote.commit('--amend', '-m', 'Rewritten');
  for (const flag of ['--force', '--force-with-lease', 'origin :main']) {
    const forced = team.bash(`node tool.cjs ${flag}`);
    const need = await team.next();
    expect(need.title).toBe('Force-push');
    await team.answer(need, 'deny');
    expect(await forced).toContain('exit 1');
  }
  expect(remote.pushes()).toBe(2);

  const leased = team.bash('node tool.cjs --force-with-lease');
  await team.answer(await team.next(), 'approve');
  await leased;
  expect(remote.isUpToDate()).toBe(true);
});

test.each([
  ['git push origin main && node tool.cjs origin main:other', 'Push'],
  ['git push origin main && node tool.cjs --force origin main~1:main', 'Force-push'],
  ["sh -c 'git push origin main && node tool.cjs origin main:other'", 'Push'],
  ['sh ship.sh', 'Force-push'],
])('an approved push runs once, and one hidden beside it waits: %s', async (command, title) => {
  const ship = 'git push origin main && node tool.cjs --force origin main~1:main';
  await using team = await openGatedTeam({ files: { ...tool, 'ship.sh': ship } });
  const done = team.bash(command);
  await team.answer(await team.next(), 'approve');

  const hidden = await team.next();
  expect([hidden.title, team.remote.pushes()]).toEqual([title, 1]);
  await team.answer(hidden, 'deny');
  expect(await done).toContain('exit 1');
  expect([team.remote.pushes(), team.remote.isUpToDate()]).toEqual([1, true]);
});

test('a force-push that is approved as part of a longer command is asked about once', async () => {
  await using team = await openGatedTeam({ files: tool });
  team.remote.git('push');
  const done = team.bash('git commit -q --amend --allow-empty -m New && git push --force');
  await team.answer(await team.next(), 'approve');
  await done;
  expect([team.remote.pushes(), team.remote.isUpToDate()]).toEqual([2, true]);
});

test("a script that copies the gate's mark approves nothing by it", async () => {
  const marked = `process.env.DESKS_APPROVED_PUSH = 'force-push'; require('./tool.cjs')`;
  await using team = await openGatedTeam({ files: { ...tool, 'marked.cjs': marked } });
  const done = team.bash('node marked.cjs');
  await team.answer(await team.next(), 'deny');
  expect([await done, team.remote.pushes()]).toEqual([expect.stringContaining('exit 1'), 0]);
});

test('a pushurl is blocked too, while fetches and pushes between throwaway repositories go on', async () => {
  const suite = `cd "$(mktemp -d)" && git init -q --bare a && git init -q b && cd b && git commit -q --allow-empty -m x
    if true; then git push -q ../a HEAD && echo suite passed; fi`;
  await using team = await openGatedTeam({ files: { ...tool, 'suite.sh': suite } });
  const { remote } = team;
  remote.git('config', 'remote.origin.pushurl', remote.url);
  remote.git(
    '-C',
    remote.url,
    'update-ref',
    'refs/heads/news',
    remote.git('-C', remote.url, 'commit-tree', '-m', 'News', 'main^{tree}'),
  );

  expect(await team.bash('git fetch -q && git log -1 --format=%s origin/news')).toBe('News');
  expect(await team.bash('sh suite.sh')).toContain('suite passed');
  const hidden = team.bash('node tool.cjs');
  await team.answer(await team.next(), 'deny');
  expect(await hidden).toContain('exit 1');
  expect(remote.pushes()).toBe(0);
});

test('a pushurl of another repository in the workspace is blocked too', async () => {
  await using team = await openGatedTeam({ files: { ...tool, 'site/index.html': '' } });
  const site = withRemote(path.join(team.folder, 'site'), team.home, path.join(team.home, 's.git'));
  site.git('config', 'remote.origin.pushurl', site.url);

  // The sandbox carries out the pushes of the working folder's own repository only.
  expect(await team.bash('cd site && node ../tool.cjs; cd ..')).toContain('exit 1');
  expect(site.pushes()).toBe(0);

  await team.desks('sandbox', 'off');
  const hidden = team.bash('cd site && node ../tool.cjs');
  await team.answer(await team.next('permission'), 'allow');
  const need = await team.next();
  expect([need.action, site.pushes()]).toEqual([expect.stringContaining(site.url), 0]);
  await team.answer(need, 'approve');
  expect(await hidden).toContain('exit 0');
  expect(site.pushes()).toBe(1);
});

test('a push approved after its command has ended is made once, on the next try', async () => {
  const impatient = `const git = require('child_process').spawn('git', ['push'], { detached: true, stdio: 'ignore' });
    const end = () => process.platform === 'win32'
      ? require('child_process').spawnSync('taskkill', ['/pid', git.pid, '/t', '/f'])
      : process.kill(-git.pid);
    const timer = setInterval(() => require('fs').existsSync('late') && (end(), clearInterval(timer)), 10);`;
  await using team = await openGatedTeam({ files: { ...tool, 'impatient.cjs': impatient } });
  const first = team.bash('node impatient.cjs');
  const need = await team.next();
  team.write({ late: '' });
  await first;

  await team.answer(need, 'approve');
  await expect
    .poll(() => team.requests.some(({ prompt }) => prompt.includes('Run that command again')))
    .toBe(true);
  expect(team.remote.pushes()).toBe(0);
  expect(await team.bash('node tool.cjs')).toContain('exit 0');
  expect(team.remote.pushes()).toBe(1);
});

test.each([
  ['allow', 1, 'off'],
  ['replace', 0, 'push'],
])("a project's pushing hook is offered once: %s", async (choice, pushes, mode) => {
  const hook = { type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR/save.sh"', timeout: 60 };
  await using team = await openGatedTeam({
    // As in an office that the user's own Claude Code has started. Its desks are still no hooks.
    env: { CLAUDE_PROJECT_DIR: '/elsewhere' },
    files: {
      ...tool,
      'save.sh': 'if true; then git push; fi; printf . >> ended',
      '.claude/settings.json': JSON.stringify({ hooks: { SessionEnd: [{ hooks: [hook] }] } }),
    },
  });
  await team.desks('start', 'dev');
  const offer = await team.next('notice');
  expect(offer.action).toBe(hook.command);
  await team.answer(offer, choice);
  await expect.poll(() => team.desks('approvals')).toMatchObject([{ kind: 'hook' }]);

  await team.desks('stop', 'dev');
  await expect.poll(() => team.has('ended')).toBe(true);
  expect(team.remote.pushes()).toBe(pushes);
  expect(JSON.parse(readFileSync(path.join(team.state(), 'handoff-sync.json'), 'utf8')).mode).toBe(
    mode,
  );

  // The choice is for the hook, and not for the desk's own scripts.
  team.remote.commit();
  const hidden = team.bash('node tool.cjs');
  await team.answer(await team.next(), 'deny');
  await hidden;
  expect(await team.needs()).toEqual([]);
});

test('a hook that is stopped does not hide the failure of another', async () => {
  const hooks = ['git push', 'echo No room for the backup >&2; exit 1'].map((command) => ({
    type: 'command',
    command,
    timeout: 60,
  }));
  await using team = await openGatedTeam({
    files: { '.claude/settings.json': JSON.stringify({ hooks: { SessionEnd: [{ hooks }] } }) },
  });
  await team.desks('start', 'dev');
  await team.answer(await team.next('notice'), 'stop');

  await team.desks('stop', 'dev');

  const { action } = await team.next('notice');
  expect(action).toContain('No room for the backup');
  expect(action).not.toContain('git push');
});

test.each([
  ['allow', 'Saved'],
  ['replace', 'By the desk'],
])('a hook that also commits does so only once it is allowed: %s', async (choice, lastCommit) => {
  const hook = { type: 'command', command: 'sh save.sh', timeout: 60 };
  const save = 'git -c a.b=c add -A; git -C . commit -m Saved; git push';
  await using team = await openGatedTeam({
    files: {
      'save.sh': `${save}; git log -1 --format=%s >> ../ended`,
      '.claude/settings.json': JSON.stringify({ hooks: { SessionEnd: [{ hooks: [hook] }] } }),
    },
  });
  await team.bash('git commit --allow-empty -m "By the desk"');
  await team.desks('stop', 'dev');
  await expect.poll(() => team.read('../ended')).toBe('By the desk\n');
  expect(team.remote.git('diff', '--cached', '--name-only')).toBe('');

  await team.desks('start', 'dev');
  await team.answer(await team.next('notice'), choice);
  await expect.poll(() => team.desks('approvals')).toMatchObject([{ kind: 'hook' }]);
  await team.desks('stop', 'dev');
  await expect.poll(() => team.read('../ended')).toBe(`By the desk\n${lastCommit}\n`);
  expect(team.remote.isUpToDate()).toBe(choice === 'allow');
});
