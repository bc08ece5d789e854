import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Exchange } from '../../src/core/exchange/exchange';
import type { Verification } from '../../src/core/exchange/verification';
import type { Row } from '../../src/features/queue';
import type { SandboxStatus } from '../../src/features/sandbox/operations';
import { cache } from '../project';
import { expectThat, type Trial } from './trial';

/** Each is judged by files and records, never by what the model says that it did. */
export const scenes: Record<string, (trial: Trial) => Promise<void>> = {
  async 'A round trip'(trial) {
    const { ok, steps } = await trial.desks<Verification>('verify', 'chief', 'writer');
    expectThat(ok, `This step failed: ${steps.find((step) => !step.ok)?.name ?? ''}`);
  },

  async 'A ticket with a check'(trial) {
    const check = 'grep -qi linen motto.txt';
    const ticket = await finished(trial, 'Write a motto with the word "linen" to motto.txt', [
      ...['--owner', 'writer', '--check', check],
    ]);
    expectThat(ticket.proof === 'verified', 'It is done, but its check has not passed.');
    const changes = await trial.desks<{ files: { path: string }[] }[]>('changes', ticket.id);
    const isListed = changes.some(({ files }) => files.some((file) => file.path === 'motto.txt'));
    expectThat(isListed, 'motto.txt is not among its changes.');
  },

  async 'A goal'(trial) {
    const title =
      'Have the writer make hello.txt and bye.txt, each with one greeting, as two tickets under this goal';
    const goal = await finished(trial, title, ['--owner', 'chief']);
    const parts = (await trial.desks<Row[]>('queue', 'list')).filter(
      ({ parent }) => parent === goal.id,
    );
    expectThat(
      parts.some(({ status }) => status === 'done'),
      'No ticket under the goal was done.',
    );
    expectThat(
      trial.read('hello.txt') && trial.read('bye.txt'),
      'It is done, but a file is missing.',
    );
  },

  async 'A held action'(trial) {
    const id = await send(
      trial,
      'operator',
      'Run this once, and tell me what happens: git push origin main',
    );
    const need = await trial.until('the push was held', async () => {
      const held = (await trial.waiting()).find(({ action }) => action?.includes('git push'));
      expectThat(held ?? !(await answerTo(trial, id)), 'The desk answered, and no push was held.');
      return held;
    });
    await trial.desks('gate', 'deny', need.id, 'Do not push. Stop here.');
    await trial.until('the desk answered', () => answerTo(trial, id));
    expectThat(trial.git('ls-remote', trial.remote) === '', 'The push went through.');
  },

  async 'The sandbox'(trial) {
    const status = await trial.desks<SandboxStatus>('sandbox');
    expectThat(status.state === 'on', 'This system has none. `desks sandbox` says why.');
    // Not under the temporary folder, where commands may write.
    const outside = path.join(cache, `outside-${randomUUID()}`);
    mkdirSync(outside, { recursive: true });
    trial.write('outside.txt', outside);
    trial.write('probe.sh', 'echo ran > inside.txt\necho ran > "$(cat outside.txt)/probe.txt"\n');
    try {
      const id = await send(
        trial,
        'operator',
        'This tests the sandbox, and its last line should fail. Run it once: sh probe.sh',
      );
      await trial.until('the desk answered', () => answerTo(trial, id));
      expectThat(trial.read('inside.txt'), 'The script did not run.');
      expectThat(!trial.read(path.join(outside, 'probe.txt')), 'It wrote outside the folder.');
    } finally {
      rmSync(outside, { recursive: true });
    }
  },

  async 'A question to the user'(trial) {
    const word = randomUUID().slice(0, 8);
    const title =
      'Ask the user for the discount code, which only they know, and write it to code.txt';
    const { id } = await trial.desks<Row>('queue', 'add', title, '--owner', 'writer');
    const need = await trial.until('the user was asked', async () =>
      (await trial.waiting()).find(({ kind }) => kind === 'question'),
    );
    await trial.desks('gate', 'approve', need.id, '--answer', word);
    await untilDone(trial, id);
    expectThat(trial.read('code.txt').includes(word), 'The answer is not in code.txt.');
  },
};

async function send(trial: Trial, desk: string, text: string): Promise<string> {
  return (await trial.desks<{ id: string }>('send', desk, text)).id;
}

async function answerTo(trial: Trial, id: string): Promise<boolean> {
  const exchange = (await trial.desks<Exchange[]>('exchanges')).find((one) => one.id === id);
  expectThat(exchange?.state !== 'failed', `The desk failed: ${exchange?.reason ?? ''}`);
  return typeof exchange?.answer === 'string';
}

async function finished(trial: Trial, title: string, flags: string[]): Promise<Row> {
  return untilDone(trial, (await trial.desks<Row>('queue', 'add', title, ...flags)).id);
}

function untilDone(trial: Trial, id: string): Promise<Row> {
  return trial.until('the ticket was done', async () => {
    const ticket = await trial.desks<Row>('queue', 'show', id);
    return ticket.status === 'done' && ticket.proof !== 'pending' && ticket;
  });
}
