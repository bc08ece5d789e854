import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { agent, scratchFolder, writeFiles } from '../../support/folder';
import { cliPath, openTeam } from '../../support/office';

let team: Awaited<ReturnType<typeof openTeam>>;
beforeAll(async () => {
  team = await openTeam({ files: { ...agent('chief'), 'notes/a.md': '' }, trust: false });
});
afterAll(() => team[Symbol.asyncDispose]());

test('a reader that leaves early changes no exit code', async () => {
  const exitOf = async (...words: string[]) => {
    const child = spawn(process.execPath, [cliPath, ...words], { cwd: team.folder, env: team.env });
    child.stdout.destroy();
    child.stderr.destroy();
    return (await once(child, 'exit'))[0];
  };
  expect([await exitOf('list'), await exitOf('handoff', 'show', 'chief')]).toEqual([0, 0]);
  expect(await exitOf('--json', 'lst')).toBe(2);
});

test('output that cannot be written is a failure', () => {
  const unwritable = openSync(path.join(team.folder, 'notes/a.md'), 'r');
  const { status, stderr } = spawnSync(process.execPath, [cliPath, 'list'], {
    cwd: team.folder,
    env: team.env,
    stdio: ['ignore', unwritable, 'pipe'],
  });
  closeSync(unwritable);
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('desks: stdout: ')]);
});

test("in a subfolder, the user is told that it is not the team's folder", () => {
  const stderrOf = (...words: string[]) =>
    spawnSync(process.execPath, [cliPath, ...words], {
      cwd: path.join(team.folder, 'notes'),
      env: team.env,
      encoding: 'utf8',
    }).stderr;
  expect(stderrOf('queue')).toContain(`run this in ${team.folder}.`);
  expect(stderrOf('-C', '.', 'queue')).toBe('');
});

test("an office that starts outside the editor writes in the editor's language", async () => {
  await using korean = await openTeam({ files: agent('chief') });
  writeFiles(korean.env.DESKS_HOME, { 'preferences.json': '{"v":1,"language":"ko"}' });
  expect((await korean.run(['verify', 'chief', 'chief'])).stderr).toMatch(/[가-힣]/);
  expect((await korean.run(['queue', '--help'])).stdout).toContain('티켓을 추가합니다');
  expect((await korean.run(['init', '--help'])).stdout).toMatch(/다음 중 하나: flat,\s+org/);
  const { stderr } = await korean.run(['queue', 'show', 'x'], { env: { DESKS_LANGUAGE: 'en' } });
  expect(stderr).toContain('There is no ticket');
});

test('an office that is already open takes up the language that the editor changes to', async () => {
  await using shop = await openTeam({ files: agent('chief') });
  const refusal = async () => (await shop.run(['move-desk', 'chief', 'chief'])).stderr;
  expect(await refusal()).toContain('is still on the team');
  writeFiles(shop.env.DESKS_HOME, { 'preferences.json': '{"v":1,"language":"ja"}' });
  await expect.poll(refusal, { timeout: 20_000 }).toContain('まだチームにいます');
});

test.runIf(process.platform === 'linux')(
  "lint, which changes V8's flags, leaves compiled code in the cache folder for its next run",
  () => {
    using cache = scratchFolder();
    const compiled = path.join(cache.path, 'desks/compiled');
    const program = readdirSync(path.dirname(cliPath));
    const cachesAfterLint = () => {
      const env = { ...team.env, XDG_CACHE_HOME: cache.path };
      spawnSync(process.execPath, [cliPath, 'lint'], { cwd: team.folder, env });
      return readdirSync(compiled).map((name) => statSync(path.join(compiled, name)).mtimeMs);
    };
    writeFiles(
      compiled,
      Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`old-${n}`, ''])),
    );
    const first = cachesAfterLint();
    expect([first.length, cachesAfterLint()]).toEqual([100, first]);
    expect(readdirSync(compiled).filter((name) => name.endsWith('-lint'))).toHaveLength(1);
    expect(readdirSync(path.dirname(cliPath))).toEqual(program);
  },
);
