import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { claudeBinary, claudeName } from '../../support/claude';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';

const newest = manifest.devDependencies['@anthropic-ai/claude-code'];
const oldest = manifest.devDependencies['claude-code-oldest'].split('@').at(-1)!;

function install(which: string, file: string) {
  mkdirSync(path.dirname(file), { recursive: true });
  symlinkSync(claudeBinary(which), file);
  return file;
}

test('both installs are shown, the official extension is used, and an update shows who runs the old one', async () => {
  await using team = await openTeam({ files: agent('a'), env: { DESKS_CLAUDE: undefined } });
  const extension = (version: string) =>
    path.join(
      team.home,
      `.vscode/extensions/anthropic.claude-code-${version}/resources/native-binary`,
      claudeName,
    );
  const onPath = install('newest', path.join(team.home, 'bin', claudeName));
  const official = install('oldest', extension(oldest));
  team.env.PATH = `${path.dirname(onPath)}${path.delimiter}${team.env.PATH}`;
  await team.desks('ask', 'a', 'hello');

  expect(await team.desks('doctor')).toMatchObject({
    selected: { path: official, version: oldest },
    installs: [
      { source: 'extension', version: oldest },
      { source: 'path', path: onPath, version: newest },
    ],
    running: [{ name: 'a', version: oldest }],
  });

  install('newest', extension(newest));
  rmSync(official);
  expect(await team.desks('doctor')).toMatchObject({
    selected: { version: newest },
    running: [{ name: 'a', version: oldest }],
    findings: [{ restart: 'a' }],
  });
});

test("the user's own session in the folder is listed with the version that it runs", async () => {
  await using team = await openTeam({ env: { DESKS_CLAUDE: claudeBinary('newest') } });
  const args = [
    '-p',
    '--name=mine',
    '--input-format=stream-json',
    '--output-format=stream-json',
    '--verbose',
  ];
  const session = spawn(claudeBinary('oldest'), args, { cwd: team.folder, env: team.env });

  try {
    await expect
      .poll(async () => (await team.desks('doctor')).running)
      .toMatchObject([{ name: 'mine', version: oldest, kind: 'session' }]);
  } finally {
    session.kill('SIGKILL');
  }
  await expect.poll(async () => (await team.desks('doctor')).running).toEqual([]);
});

test('with no Claude Code, the user is told how to get one', async () => {
  await using team = await openTeam({ files: agent('a'), env: { DESKS_CLAUDE: undefined } });

  expect(await team.run(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Install the'),
  });
  expect(await team.run(['start', 'a'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Install the'),
  });
});

test("a client whose credential differs from the office's is warned", async () => {
  await using team = await openTeam({ files: agent('a') });
  await team.desks('up');

  const { stderr } = await team.run(['start', 'a'], { env: { ANTHROPIC_API_KEY: undefined } });

  expect(stderr).toContain('paid for by an API key');
});
