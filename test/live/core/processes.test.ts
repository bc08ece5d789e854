import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { agent } from '../../support/folder';
import { inBackground } from '../../support/habits';
import { call, openTeam, type TestScript } from '../../support/office';

const setting = {
  files: agent('a'),
  homeFiles: { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' },
};

/** A background shell, a program whose shell has ended, and a command that will not be asked to stop. */
const commands = [
  'sleep 90 & echo $! > shell.pid; wait',
  'nohup sleep 90 >/dev/null 2>&1 & echo $! > orphan.pid',
  'trap "" TERM; sleep 90 & echo $! > command.pid; wait',
];
const threeCommands: TestScript = ({ calls }) => {
  const command = commands[calls.length];
  return command && (calls.length === 0 ? inBackground(command) : call('Bash', { command }));
};

async function runningCommands(team: Awaited<ReturnType<typeof openTeam>>) {
  // In the sandbox, commands have process ids of their own, which mean nothing out here.
  await team.desks('sandbox', 'off');
  await team.desks('send', 'a', 'Go');
  const files = ['shell.pid', 'orphan.pid', 'command.pid'];
  const approveAndLook = async () => {
    for (const { id } of await team.desks('gate', 'list')) await team.desks('gate', 'approve', id);
    return files.every((file) => team.has(file) && team.read(file));
  };
  await expect.poll(approveAndLook).toBe(true);
  const alive = () => files.filter((file) => markOf(Number(team.read(file))));
  expect(alive()).toEqual(files);
  return alive;
}

describe.skipIf(process.platform === 'win32')('all that a desk started ends', () => {
  test('before a killed desk’s work counts as failed', async () => {
    await using team = await openTeam({ ...setting, script: threeCommands });
    const alive = await runningCommands(team);

    process.kill((await team.statusOf('a')).process.pid, 'SIGKILL');

    await expect.poll(() => team.desks('exchanges')).toMatchObject([{ state: 'failed' }]);
    expect(alive()).toEqual([]);
  });

  test('by the time that "down" returns', async () => {
    await using team = await openTeam({ ...setting, script: threeCommands });
    const alive = await runningCommands(team);

    await team.desks('down');

    expect(alive()).toEqual([]);
  });

  test('when the office is killed, with no successor', async () => {
    await using team = await openTeam({ ...setting, script: threeCommands });
    const alive = await runningCommands(team);

    process.kill(team.officePid(), 'SIGKILL');

    await expect.poll(alive).toEqual([]);
  });
});

test.runIf(process.platform === 'linux')(
  'a command in the sandbox ends with a killed desk',
  async () => {
    await using team = await openTeam({
      ...setting,
      script: () => call('Bash', { command: 'flock held sh -c "touch begun; sleep 90"' }),
    });
    const isFree = () =>
      spawnSync('flock', ['-n', 'held', 'true'], { cwd: team.folder }).status === 0;
    await team.desks('send', 'a', 'Go');
    await expect.poll(() => team.has('begun')).toBe(true);
    expect(isFree()).toBe(false);

    process.kill((await team.statusOf('a')).process.pid, 'SIGKILL');

    await expect.poll(isFree).toBe(true);
    await expect.poll(() => team.has('.bashrc')).toBe(false);
  },
);

test('a desk in mid-turn ends with its office, and calls the model no more', async () => {
  await using team = await openTeam({
    ...setting,
    script: async () => {
      await delay(200);
      return call('Read', { file_path: '.keep' });
    },
  });
  await team.desks('send', 'a', 'Go');
  await expect.poll(() => team.requests.length).toBeGreaterThan(1);
  const { pid } = (await team.statusOf('a')).process;

  process.kill(team.officePid(), 'SIGKILL');
  const calls = team.requests.length;

  await expect.poll(() => markOf(pid)).toBeUndefined();
  // One may have been on its way.
  expect(team.requests.length).toBeLessThanOrEqual(calls + 1);
});

test('the user’s own CLAUDE_ENV_FILE still runs before each command', async () => {
  await using team = await openTeam({
    ...setting,
    files: { ...agent('a'), 'env.sh': 'export COLOUR=teal\n' },
    env: { CLAUDE_ENV_FILE: './env.sh' },
    script: ({ calls }) => calls[0]?.text ?? call('Bash', { command: 'echo $COLOUR' }),
  });

  expect((await team.desks('ask', 'a', 'Which?')).answer).toBe('teal');
});
