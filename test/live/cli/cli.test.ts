import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { agent, writeFiles } from '../../support/folder';
import { cliPath, openTeam } from '../../support/office';

let team: Awaited<ReturnType<typeof openTeam>>;
beforeAll(async () => {
  team = await openTeam({ files: { ...agent('chief'), 'notes/a.md': '' }, trust: false });
});
afterAll(() => team[Symbol.asyncDispose]());

test.each([
  [['lst'], 'Did you mean list?'],
  [['gate', 'aprove', '1'], '"desks gate" has no command "aprove". It has: list, approve, deny'],
  [['decide'], 'Name one of these commands.'],
  [['handoff'], 'Name one of these commands.'],
  [['ask', 'chief', 'two', 'words'], 'in quotes.\nSee "desks ask --help".'],
  [['queue', 'add', '- a list item'], 'Put -- before a text'],
  [['ask', 'chief', 'hi', '--timeout', '99999'], 'timeoutSeconds: The limit is 86400.'],
  [['delegate', '--wait', 'Check it'], 'Put --wait last'],
  [['exchanges', '--last', '1.5'], 'last: It must be a whole number.'],
])('%j exits with 2 and says what to do, also as JSON', async (words, said) => {
  const { code, stdout, stderr } = await team.run(['--json', ...words]);
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toEqual({ error: expect.stringContaining(said) });
  expect(stderr).toContain(said);
});

test('a group of commands takes the options of its default one', async () => {
  expect(await team.desks('queue', '--status', 'open')).toEqual([]);
});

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
  const { stderr } = await korean.run(['queue', 'show', 'x'], { env: { DESKS_LANGUAGE: 'en' } });
  expect(stderr).toContain('There is no ticket');
});
