import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { stopDesk } from '../../../src/core/desk/operations';
import { moveDesk } from '../../../src/features/renames/operations';
import { askDesk, call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const askUser = (question = 'Which colour?') =>
  call('mcp__desks__ask', { to: 'user', question, choices: ['Blue', 'Red'] });

/** Asks about a colour, itself or through b, and finishes its ticket with what it is told. */
function script({ desk, prompt, calls, everything }) {
  const id = /your ticket, id \\?"(.+?)\\?"/.exec(everything)?.[1];
  const finish = (evidence) => call('mcp__desks__finish_ticket', { id, evidence });
  if (calls.length > 0) return prompt.includes('Blue') ? 'Blue it is.' : 'Waiting.';
  if (prompt.includes('Blue')) return id ? finish('Blue') : 'Blue it is.';
  if (prompt.includes('Think it over')) return new Promise<never>(() => undefined);
  if (prompt.includes('skipped')) return 'I took grey.';
  if (prompt.includes('through b') && desk === 'a') return askDesk('b', 'Pick a colour');
  if (prompt.includes('Pick a colour')) return askUser();
  return id ? finish('Counted') : undefined;
}

async function teamWith(...tickets: string[]) {
  const team = await openTeam({ files: { ...agent('a'), ...agent('b') }, script });
  for (const title of tickets) await team.desks('queue', 'add', title, '--owner', 'a');
  if (tickets.length > 0) await team.desks('up');
  return {
    ...team,
    async question() {
      await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
      const { roster } = await team.office();
      await expect.poll(() => roster.all().some(({ work }) => work)).toBe(false);
      return (await team.desks('gate', 'list'))[0];
    },
    statuses: async () =>
      Object.fromEntries((await team.desks('queue', 'list')).map((row) => [row.title, row.status])),
    answersHeard: () =>
      team.requests.filter(
        ({ prompt, calls }) => prompt.includes("user's answer") && !calls.length,
      ),
  };
}

test('a question waits with no process, and its answer resumes the conversation once', async () => {
  await using team = await teamWith();
  const asked = await team.run(['--json', 'ask', 'a', 'Pick a colour for the walrus']);
  expect(JSON.parse(asked.stdout).reason).toMatch(/answer from the user/);
  const question = await team.question();
  expect(question).toMatchObject({
    desk: 'a',
    input: { question: 'Which colour?', choices: ['Blue', 'Red'] },
  });
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  expect(team.requests[0]!.everything).toContain('only the user can know');
  const { stdout: listed } = await team.run(['gate', 'list']);
  expect(listed.match(/Which colour\?|Blue \/ Red/g)).toEqual(['Which colour?', 'Blue / Red']);
  expect(listed).toContain(`desks gate approve ${question.id} --answer`);
  expect((await team.run(['gate', 'approve', question.id])).stderr).toMatch(/needs an answer/);

  await team.desks('gate', 'approve', question.id, '--answer', 'Blue');

  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ answer: 'Blue it is.' }, { to: 'user', answer: 'Blue', state: 'returned' }]);
  expect((await team.run(['gate', 'approve', question.id, '--answer', 'Red'])).code).toBe(2);
  await team.close();
  expect((await team.runAlone(['gate', 'list'])).stdout).toContain('Nothing is waiting');
  expect(team.answersHeard()).toHaveLength(1);
  expect(team.answersHeard()[0]!.everything).toContain('walrus');
});

for (const title of ['Pick a colour', 'Go through b']) {
  for (const restart of [undefined, 'close', 'crash'] as const) {
    test(`"${title}" waits while its desk does the next ticket (${restart ?? 'no restart'})`, async () => {
      await using team = await teamWith(title);
      const { id } = await team.question();
      if (restart) {
        await team[restart]();
        const listed = await team.runAlone(['--json', 'gate', 'list']);
        expect(JSON.parse(listed.stdout)).toMatchObject([{ id }]);
        expect((await team.runAlone(['--json', 'exchanges'])).stdout).not.toContain('failed');
      }
      const before = team.requests.length;
      await team.desks('queue', 'add', 'Count', '--owner', 'a');
      await expect.poll(team.statuses).toEqual({ [title]: 'doing', Count: 'done' });
      expect(team.requests.slice(before).filter(({ prompt }) => prompt.includes(title))).toEqual(
        [],
      );

      await team.desks('gate', 'approve', id, '--answer', 'Blue');

      await expect.poll(team.statuses).toEqual({ [title]: 'done', Count: 'done' });
      expect(team.answersHeard()).toHaveLength(1);
      expect(
        team.requests
          .slice(before)
          .filter(({ prompt }) => prompt.includes(title) && !prompt.includes('Blue')),
      ).toEqual([]);
      await expect.poll(async () => (await team.office()).exchanges.list()).toEqual([]);
    });
  }

  test.for([false, true])(
    `dropping "${title}" withdraws its question (restart: %s)`,
    async (restart) => {
      await using team = await teamWith(title);
      await team.question();
      if (restart) await team.close();
      const before = team.requests.length;
      const [{ id }] = await team.desks('queue', 'list');

      await team.desks('queue', 'move', id, 'dropped');

      await expect.poll(async () => (await team.office()).exchanges.list()).toEqual([]);
      expect(await team.desks('gate', 'list')).toEqual([]);
      expect(team.requests).toHaveLength(before);
    },
  );
}

test('dropping a ticket stops the work that an answer has resumed after a restart', async () => {
  await using team = await teamWith('Pick a colour');
  const { id } = await team.question();
  await team.close();
  await team.desks('gate', 'approve', id, '--answer', 'Think it over');
  await expect.poll(team.answersHeard).toHaveLength(1);

  await team.desks('queue', 'move', (await team.desks('queue', 'list'))[0].id, 'dropped');

  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'idle' });
});

test('a skipped question lets the desk go on', async () => {
  await using team = await teamWith();
  await team.desks('send', 'a', 'Pick a colour');
  await team.desks('gate', 'deny', (await team.question()).id);
  await expect.poll(async () => (await team.desks('exchanges'))[0].answer).toBe('I took grey.');
});

test('the question of a stopped desk stays, and follows the desk to its new name', async () => {
  await using team = await teamWith();
  await team.desks('send', 'a', 'Pick a colour for the walrus');
  const { id } = await team.question();
  const client = await team.connect();
  await client.call(stopDesk, { desk: 'a' });
  expect(JSON.stringify(await team.question())).toContain('sets it to work again');
  rmSync(`${team.folder}/.claude/agents/a.md`);
  team.write(agent('c'));
  await client.call(moveDesk, { from: 'a', to: 'c' });

  await team.desks('gate', 'approve', id, '--answer', 'Blue');

  await expect.poll(team.answersHeard).toMatchObject([{ desk: 'c' }]);
  expect(team.answersHeard()[0]!.everything).toContain('walrus');
});

test('no desk may be named "user"', async () => {
  await using team = await openTeam({ files: agent('User') });
  expect((await team.run(['start', 'User'])).stderr).toContain('means you');
  expect((await team.run(['ask', 'user', 'hello'])).stderr).toContain('is no desk');
});

test('an answer that finds its desk unable to start is told with the next message', async () => {
  await using team = await teamWith();
  const { id: message } = await team.desks('send', 'a', 'Pick a colour');
  const { id } = await team.question();
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  const { launcher, exchanges } = await team.office();
  const launch = vi.spyOn(launcher, 'launch').mockRejectedValue(new Error('The disk is full.'));
  await team.desks('gate', 'approve', id, '--answer', 'Blue');
  await expect.poll(() => exchanges.list()).toEqual([]);
  launch.mockRestore();

  await team.desks('retry', message);

  await expect.poll(() => team.requests.at(-1)!.prompt).toMatch(/The user has answered.*"Blue"/);
});

test("the user's answer goes with its ticket to another desk, and not into its file", async () => {
  await using team = await teamWith('Pick a colour');
  const answer = 'Green. Think it over';
  await team.desks('gate', 'approve', (await team.question()).id, '--answer', answer);
  await expect.poll(() => team.answersHeard()).toHaveLength(1);
  const [{ id, file }] = await team.desks('queue', 'list');
  await team.desks('queue', 'update', id, '--owner', 'b');
  await expect
    .poll(() => team.requests.find(({ desk }) => desk === 'b')?.prompt)
    .toMatch(new RegExp(`Which colour\\?\nThe answer, of [\\d-]+ [\\d:]+:\n  ${answer}`));
  expect(team.read(file)).not.toContain('Green');
});
