import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { askDesk, call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const write = (budget: string) => call('Write', { file_path: `${budget}.txt`, content: budget });

/** The desk's first reply waits for `thought`, and is `first`. */
async function teamThinking(first: ReturnType<typeof call> | string, trust = ['--edits']) {
  const [thought, never] = [latch(), latch()];
  const team = await openTeam({
    files: { ...agent('a'), ...agent('b') },
    trust,
    async script({ desk, prompt, calls, everything }) {
      const id = /your ticket, id \\?"(.+?)\\?"/.exec(everything)?.[1];
      if (desk === 'b') await never.opened;
      if (calls.length === 1 && id)
        return call('mcp__desks__finish_ticket', { id, evidence: 'Ordered.' });
      if (calls.length > 0) return 'Ordered.';
      if (prompt.includes('budget is 300')) return write('300');
      if (prompt.includes('Carry on')) return first;
      if (!prompt.includes('Order')) return 'Hello.';
      await thought.opened;
      return first;
    },
  });
  const steer = async () => {
    await expect.poll(() => team.requests.length).toBeGreaterThan(0);
    return team.desks('send', 'a', 'the budget is 300', '--now');
  };
  return { ...team, thought, steer };
}

test("a call made on the old instruction does not run, and the ticket's work reads the message", async () => {
  await using team = await teamThinking(write('500'));
  await team.desks('queue', 'add', 'Order linen', '--owner', 'a');
  await team.desks('up');

  await team.steer();
  team.thought.open();

  await expect.poll(() => team.desks('queue', 'list')).toMatchObject([{ status: 'done' }]);
  expect([team.has('500.txt'), team.has('300.txt')]).toEqual([false, true]);
  expect(team.requests[1]!.prompt).toContain('budget is 300');
  expect(team.requests[1]!.everything).toContain('Order linen');
  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Ordered.' }]);
  await team.desks('ask', 'a', 'hello');
  expect(team.requests.find(({ prompt }) => prompt.startsWith('hello'))!.prompt).toContain(
    'budget is 300',
  );
});

test('an answer that was on its way is kept, and followed by what the message changed', async () => {
  await using team = await teamThinking('Buy for 500.');
  const asked = team.desks('ask', 'a', 'Order linen');
  await team.steer();
  team.thought.open();
  expect((await asked).answer).toBe('Buy for 500.\n\nOrdered.');
});

test('a message ends the wait for a permission', async () => {
  await using team = await teamThinking(call('Bash', { command: 'touch 500.txt' }), []);
  team.thought.open();
  await team.desks('send', 'a', 'Order linen');
  await expect.poll(() => team.desks('gate', 'list')).toMatchObject([{ tool: 'Bash' }]);
  await team.steer();
  await expect.poll(() => team.desks('gate', 'list')).toMatchObject([{ tool: 'Write' }]);
  expect(team.has('500.txt')).toBe(false);
});

test("a message ends the wait for another desk's answer", async () => {
  await using team = await teamThinking(askDesk('b', 'How much?'));
  team.thought.open();
  await team.desks('send', 'a', 'Order linen');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asking' });
  await team.steer();
  await expect.poll(() => team.has('300.txt')).toBe(true);
});

test('a message to a desk that is only waking for its work is read within that work', async () => {
  await using team = await teamThinking(write('500'));
  team.thought.open();
  const desk = (await team.office()).desk('a');
  const message = { kind: 'task', from: 'user', note: '' } as const;
  const work = desk.deliver({ ...message, text: 'Order linen', conversation: 'linen' });
  await Promise.resolve();
  desk.steer({ ...message, text: 'the budget is 300' });
  expect(await work.outcome).toEqual({ ok: true, text: 'Ordered.' });
  expect([team.has('500.txt'), team.has('300.txt')]).toEqual([false, true]);
});

test('a message whose work is interrupted first is still read', async () => {
  await using team = await teamThinking(write('500'));
  await team.desks('send', 'a', 'Order linen');
  await team.steer();
  await (await team.office()).desk('a').interrupt();
  await expect.poll(() => team.has('300.txt')).toBe(true);
});

test.for([[[]], [['--now']]])(
  'a withdrawn message is never read, and the work goes on %j',
  async ([now]) => {
    await using team = await teamThinking(write('500'));
    const order = await team.desks('send', 'a', 'Order linen');
    await expect.poll(() => team.requests).toHaveLength(1);
    const { id } = await team.desks('send', 'a', 'the budget is 300', ...now!);

    await team.desks('withdraw', id);
    expect((await team.run(['withdraw', order.id])).stderr).toContain('no longer queued');
    expect((await team.run(['withdraw', 'q0'])).stderr).toContain('no exchange');
    team.thought.open();

    await expect
      .poll(() => team.desks('exchanges'))
      .toMatchObject([{ answer: 'Ordered.' }, { state: 'failed', stopped: true }]);
    expect(team.has('500.txt')).toBe(true);
    expect(team.requests.at(-1)!.everything).not.toContain('300');
  },
);

test('however messages, steps and withdrawals fall, each message that stands is read once', async () => {
  const steps: (() => void)[] = [];
  await using team = await openTeam({
    files: agent('a'),
    async script({ calls }) {
      await new Promise<void>((resolve) => steps.push(resolve));
      return calls.length < 2 ? call('Glob', { pattern: '*' }) : 'Done.';
    },
  });
  const office = await team.office();
  const takeStep = () => steps.splice(0).forEach((step) => step());
  const event = fc.constantFrom('send', 'now', 'withdraw', 'step', 'step', 'tick', 'sleep');
  let count = 0;

  const property = fc.asyncProperty(
    fc.array(event, { maxLength: 14, size: 'max' }),
    async (events) => {
      office.desk('a').conversations.startAfresh();
      const standing = new Map<string, string>();
      for (const what of events) {
        if (what === 'send' || what === 'now') {
          const question = `message ${count++}.`;
          const sent = {
            from: 'user',
            fromDesk: false,
            to: 'a',
            question,
            isUrgent: what === 'now',
          };
          standing.set(office.exchanges.send(sent).id, question);
        } else if (what === 'withdraw') {
          const id = [...standing.keys()].at(-1) ?? '';
          try {
            office.exchanges.withdraw(id);
            standing.delete(id);
          } catch {
            // It has been read.
          }
        } else if (what === 'sleep') void office.desk('a').sleep();
        else if (what === 'step') takeStep();
        await setImmediate();
      }
      await expect.poll(() => (takeStep(), office.exchanges.list()), { interval: 1 }).toEqual([]);
      const read = team.requests.splice(0).filter(({ calls }) => calls.length === 0);
      const texts = read.flatMap(({ prompt }) => /^message \d+\./.exec(prompt)?.[0] ?? []);
      expect(texts.sort()).toEqual([...standing.values()].sort());
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test('a message to work that is held is the last word: no "carry on" follows it', async () => {
  await using team = await teamThinking(write('500'));
  await team.desks('send', 'a', 'Order linen');
  await expect.poll(() => team.requests).toHaveLength(1);
  const desk = (await team.office()).roster.desk('a');
  desk.pause('cap', 'At its cap.');
  await desk.suspend();
  await expect.poll(() => team.statusOf('a')).toMatchObject({ queued: 1 });
  await team.steer();

  desk.resume('cap');

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ answer: 'Ordered.' }, { answer: 'Ordered.' }]);
  expect([team.has('500.txt'), team.has('300.txt')]).toEqual([false, true]);
  expect(team.requests[1]!.prompt).toContain('the user did not reject it');
});
