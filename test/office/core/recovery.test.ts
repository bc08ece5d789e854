import { existsSync, readdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addressStore } from '../../../src/core/office/client/address';
import { OfficeClient } from '../../../src/core/office/client/client';
import { user } from '../../../src/core/operation';
import { latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import type { TestScript } from '../../support/office';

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

  await team.agent.sessionOf('b').kill();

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

  await team.agent.sessionOf('a').kill();
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'failed' });
  open();

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'failed' }, { state: 'returned' }]);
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

  for (const command of ['list', 'exchanges', 'gate', 'down']) {
    expect(await team.runAlone([command])).toMatchObject({ code: 0 });
  }

  expect(readdirSync(team.folder).sort()).toEqual(['.claude', '.keep']);
  expect(existsSync(path.join(team.env.DESKS_HOME, 'folders'))).toBe(false);
});
