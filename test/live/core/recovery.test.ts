import { appendFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { claudeBinary, claudeName } from '../../support/claude';
import { agent, scratchFolder } from '../../support/folder';
import { latch, openTeam, type TestScript } from '../../support/office';

const files = { ...agent('a'), ...agent('b') };

/** The desk `b` takes until the latch opens over a question that begins with "slow". */
function slowReceiver() {
  const { open, opened } = latch();
  const script: TestScript = async ({ desk, prompt }) => {
    if (desk === 'b' && prompt.startsWith('slow') && !prompt.includes('quick')) await opened;
    return undefined;
  };
  return { open, script };
}

test('after the office is killed, a queued question goes on and a delivered one is never sent twice', async () => {
  await using team = await openTeam({ files, script: slowReceiver().script });
  await team.desks('send', 'b', 'slow one');
  // A question is not followed by a turn for the handoff.
  await team.desks('send', 'b', 'quick one?');
  await expect.poll(() => team.requests).toHaveLength(1);
  const orphan = (await team.statusOf('b')).process.pid;

  process.kill(team.officePid(), 'SIGKILL');
  appendFileSync(path.join(team.state(), 'exchanges/latest.jsonl'), '{"v":1,"id":"torn');

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'failed' }, { state: 'queued' }]);
  await team.desks('up');
  expect(markOf(orphan)).toBeUndefined();
  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'failed' }, { state: 'answered' }]);
  expect(team.requests.filter(({ prompt }) => prompt.includes(' one'))).toHaveLength(2);
  expect(await team.desks('gate', 'list', '--notices')).toMatchObject([
    { desk: 'b', action: 'slow one' },
  ]);

  await team.desks('retry', (await team.desks('exchanges'))[0].id);
  expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
});

test('"down" keeps what is queued, and leaves no process or lock, also after a crash', async () => {
  await using team = await openTeam({ files, script: slowReceiver().script });
  await team.desks('send', 'b', 'slow one');
  await team.desks('send', 'b', 'quick one');
  await expect.poll(() => team.requests).toHaveLength(1);
  await team.desks('down');
  expect(await team.desks('exchanges')).toMatchObject([{ state: 'failed' }, { state: 'queued' }]);

  const { process: desk } = await team.desks('start', 'a');
  process.kill(team.officePid(), 'SIGKILL');
  await team.desks('down');

  expect(markOf(desk.pid)).toBeUndefined();
  expect(readdirSync(path.join(team.env.DESKS_HOME, 'locks'))).toEqual([]);
});

test('an office that nobody needs closes, denying what waits; a started team stays', async () => {
  await using team = await openTeam({ files, env: { DESKS_LINGER_SECONDS: '1' } });
  await team.desks('send', 'a', 'run: touch made.txt');
  const office = team.officePid();

  await expect.poll(() => markOf(office)).toBeUndefined();

  expect(team.has('made.txt')).toBe(false);
  expect(await team.desks('exchanges')).toMatchObject([
    { state: expect.stringMatching(/failed|answered/) },
  ]);
  expect(await team.desks('up')).toMatchObject({ started: true });
});

test('a binary that vanishes fails the question with the cause, and the desk works once it is back', async () => {
  using bin = scratchFolder();
  const binary = path.join(bin.path, claudeName);
  symlinkSync(claudeBinary(), binary);
  await using team = await openTeam({ files, env: { DESKS_CLAUDE: binary } });
  await team.desks('ask', 'a', 'first');

  rmSync(binary);
  expect(await team.run(['ask', 'b', 'hello'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(binary),
  });

  symlinkSync(claudeBinary(), binary);
  expect((await team.desks('ask', 'b', 'hello')).answer).toContain('hello');
});
