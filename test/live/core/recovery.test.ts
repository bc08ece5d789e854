import { appendFileSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { addressStore } from '../../../src/core/office/client/address';
import { OfficeClient } from '../../../src/core/office/client/client';
import { user } from '../../../src/core/operation';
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

test('when the receiver is killed, the asker is told, and Retry gets the answer', async () => {
  const { open, script } = slowReceiver();
  await using team = await openTeam({ files, script });
  const asked = team.desks('ask', 'a', 'ask b: slow one');
  await expect.poll(() => team.requests.map(({ desk }) => desk)).toContain('b');

  process.kill((await team.statusOf('b')).process.pid, 'SIGKILL');

  expect((await asked).answer).toMatch(/^NO ANSWER .* from b: Claude Code ended/);
  expect(await team.statusOf('b')).toMatchObject({ state: 'failed' });
  open();
  const [, failed] = await team.desks('exchanges');
  await team.desks('retry', failed.id);
  await expect
    .poll(async () => (await team.desks('exchanges'))[2])
    .toMatchObject({ from: 'a', state: 'returned' });
  expect(await team.run(['retry', failed.id])).toMatchObject({ code: 1 });
});

test('when the asker is killed, the answer still reaches it', async () => {
  const { open, script } = slowReceiver();
  await using team = await openTeam({ files, script });
  await team.desks('send', 'a', 'ask b: slow one');
  await expect.poll(() => team.requests.map(({ desk }) => desk)).toContain('b');

  process.kill((await team.statusOf('a')).process.pid, 'SIGKILL');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'failed' });
  open();

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'failed' }, { state: 'returned' }]);
});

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

test('the office lets nobody in without the token, which only its user can read', async () => {
  await using team = await openTeam({ files });
  await team.desks('up');
  const address = addressStore(team.state()).read();

  await expect(OfficeClient.connect({ ...address, token: 'guess' }, user)).rejects.toThrow();

  const endless = connect(address.socket)
    .on('error', () => undefined)
    .resume();
  endless.write(`Content-Length: 999999999\r\n\r\n${' '.repeat(100_000)}`);
  await expect.poll(() => endless.destroyed).toBe(true);

  if (process.platform === 'win32') return;
  for (const folder of [team.env.DESKS_HOME, team.state(), path.dirname(address.socket)]) {
    expect(statSync(folder).mode & 0o077).toBe(0);
  }
});

test('looking at a folder starts nothing and writes nothing into it', async () => {
  await using team = await openTeam({ files, trust: false });

  for (const command of ['list', 'exchanges', 'gate', 'down']) await team.desks(command);

  expect(readdirSync(team.folder).sort()).toEqual(['.claude', '.keep']);
  expect(existsSync(path.join(team.env.DESKS_HOME, 'folders'))).toBe(false);
});
