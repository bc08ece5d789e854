import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { Board } from '../../../src/features/queue/board';
import { agent, scratchFolder } from '../../support/folder';
import { boardWith, ticket } from './board';

const built = scratchFolder();
const worker = path.join(built.path, 'worker.cjs');
buildSync({
  entryPoints: [fileURLToPath(import.meta.resolve('../../support/queue-worker.ts'))],
  outfile: worker,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  logLevel: 'error',
});
afterAll(() => built[Symbol.dispose]());

async function start(...args: string[]) {
  const child = fork(worker, args, { execArgv: [] });
  await once(child, 'message');
  return child;
}

test('of 8 processes that race to claim, one wins and the others are told who, 100 times over', async () => {
  const names = Array.from({ length: 8 }, (_, index) => `desk${index}`);
  const ids = Array.from({ length: 100 }, (_, index) => `t${index}`);
  using board = boardWith(
    Object.assign({}, ...names.map((name) => agent(name)), ...ids.map((id) => ticket(id))),
  );
  const racers = await Promise.all(names.map((name) => start(board.path, name)));
  try {
    for (const id of ids) {
      const replies = Promise.all(racers.map(async (racer) => (await once(racer, 'message'))[0]));
      for (const racer of racers) racer.send(id);
      const told = await replies;
      const { owner } = new Board(board.path).require(id);
      expect(told).toEqual(
        names.map((name) => (name === owner ? 'won' : `${id} is already claimed by ${owner}.`)),
      );
    }
  } finally {
    for (const racer of racers) racer.kill();
  }
});

test('killing a writer at any point leaves every ticket whole and no lock stuck', async () => {
  using board = boardWith(ticket('a', 'status: open', 'The end.\n'));
  for (let round = 0; round < 15; round++) {
    const writer = await start(board.path);
    await delay(20 + round * 3);
    writer.kill('SIGKILL');
    await once(writer, 'exit');
    for (const { problem, body } of new Board(board.path).all()) {
      expect([problem, body]).toEqual([undefined, expect.stringMatching(/ends?\.\n$/)]);
    }
    expect(await board.move('a', 'dropped')).toMatchObject({ status: 'dropped' });
  }
  expect(board.text('queue/a.md')).toContain('Round 0 ends.');
});
