import { expect, test } from 'vitest';
import { stopTask } from '../../../src/core/desk/operations';
import { agent } from '../../support/folder';
import { inBackground, inParallel, inTwoParts } from '../../support/habits';
import { askDesk, call, latch, openTeam } from '../../support/office';

/* Where Claude Code's own account of a turn is not the answer. */

const settings = (value: object) => ({ '.claude/settings.json': JSON.stringify(value) });
const hook = (event: string, command: string) =>
  settings({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } });

test('an answer that crosses max_tokens arrives whole, whatever is then said to a Stop hook', async () => {
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: hook('Stop', '[ -e once ] || { touch once; echo tidy up >&2; exit 2; }'),
    script: (request) =>
      request.everything.includes('tidy up') && !request.everything.includes('walrus')
        ? 'Tidied.'
        : inTwoParts(request, 'There are', ' 42.'),
  });

  expect((await team.desks('ask', 'a', 'how many?')).answer).toBe('There are 42.');
  expect(team.requests).toHaveLength(3);
  expect((await team.desks('ask', 'a', 'walrus')).answer).toBe('There are 42.');
});

test('two questions in one message are asked at once, and long answers arrive whole', async () => {
  const long = { b: `${'word '.repeat(10_400)}end`, c: `${'재고 '.repeat(66_000)}끝` };
  const asked = { b: latch(), c: latch() };
  await using team = await openTeam({
    files: { ...agent('a'), ...agent('b'), ...agent('c') },
    script: async ({ desk, calls }) => {
      if (desk === 'a')
        return calls.length ? 'Both.' : inParallel(askDesk('b', 'stock?'), askDesk('c', 'stock?'));
      asked[desk].open();
      await Promise.all([asked.b.opened, asked.c.opened]);
      return long[desk];
    },
  });

  await team.desks('ask', 'a', 'go');

  const { calls, tools } = team.requests.at(-1)!;
  expect(calls.map(({ text }) => text.length)).toEqual([long.b.length, long.c.length]);
  expect(tools).toContain('Bash');
  expect(tools.filter((tool) => /^(Cron|ScheduleWakeup)/.test(tool))).toEqual([]);
});

test.each([
  ['after the turn', 'true', true],
  // On a busy machine this happens by chance. No turn follows: the report is a reminder beside the tool's result.
  ['before the next model call', 'until [ -e found ]; do sleep 0.1; done; sleep 2', false],
])("a subagent's report that comes %s is read before the answer", async (_when, wait, hasTurn) => {
  const started = latch();
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: hook('PostToolUse', wait),
    script: async ({ desk, calls, everything }) => {
      if (!desk) {
        if (hasTurn) await started.opened;
        team.write({ found: '' });
        return 'the subagent found 42';
      }
      if (everything.includes('found 42')) return 'It is 42.';
      if (calls.length > 0) return (started.open(), 'I have started on it.');
      const task = { description: 'Count', prompt: 'count', subagent_type: 'general-purpose' };
      return call('Agent', { ...task, run_in_background: true });
    },
  });

  expect((await team.desks('ask', 'a', 'how many?')).answer).toBe('It is 42.');
  const { prompt, calls } = team.requests.at(-1)!;
  expect([prompt, ...calls.map(({ text }) => text)].join().includes('found 42')).toBe(hasTurn);
});

test('a background command is listed, and its work ends when it is stopped', async () => {
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: settings({ permissions: { allow: ['Bash'] } }),
    script: ({ prompt, calls }) => {
      if (!prompt.startsWith('serve')) return 'It has ended.';
      return calls.length === 0 ? inBackground('tail -f .keep') : 'It is up.';
    },
  });
  const asked = team.desks('ask', 'a', 'serve');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ detail: 'tail -f .keep' });
  const [task] = (await team.statusOf('a')).tasks;
  expect(task.isSubagent).toBe(false);

  await (await team.connect()).call(stopTask, { desk: 'a', id: task.id });

  expect((await asked).answer).toMatch(/^It is up\./);
  expect((await team.statusOf('a')).tasks).toBeUndefined();
});

test('a step that a cap stops is not said to be rejected, and no model call follows it', async () => {
  await using team = await openTeam({
    files: agent('a', 'desk:\n  dailyUsd: 0.001'),
    script: ({ prompt }) =>
      prompt.startsWith('go') ? call('Read', { file_path: '.keep' }) : 'Carried on.',
  });
  await team.desks('send', 'a', 'go');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused', queued: 1 });
  expect(team.requests).toHaveLength(1);

  team.write(agent('a'));

  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Carried on.' }]);
  const { everything } = team.requests.at(-1)!;
  expect(everything).toContain('This step did not run');
  expect(everything).not.toMatch(/was rejected|doesn't want|interrupted by user/);
});

test('a slow SessionEnd hook finishes, and the user hears of one that does not', async () => {
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: hook('SessionEnd', 'sleep 4; touch pushed; echo refused >&2; exit 1'),
  });
  await team.desks('up');
  await team.desks('ask', 'a', 'hello');

  await team.desks('stop', 'a');

  // The oldest Claude Code ends a hook that sets no timeout, whatever time Desks gives it.
  const isGivenTime = process.env.DESKS_TEST_CLAUDE !== 'oldest';
  expect(team.has('pushed')).toBe(isGivenTime);
  const cause = isGivenTime ? 'refused' : 'Hook cancelled';
  expect(await team.desks('gate', 'list', '--notices')).toMatchObject([
    { title: 'A SessionEnd hook did not finish.', action: expect.stringContaining(cause) },
  ]);
});

test('a desk hears that its subagent was stopped, and answers after that', async () => {
  await using team = await openTeam({
    files: agent('a'),
    script: async ({ desk, prompt, calls }) => {
      if (!desk) return latch().opened.then(() => '');
      if (prompt.includes('<task-notification>')) return 'I could not count them.';
      const task = { description: 'Count', prompt: 'count', subagent_type: 'general-purpose' };
      return calls.length
        ? 'I have started on it.'
        : call('Agent', { ...task, run_in_background: true });
    },
  });
  const asked = team.desks('ask', 'a', 'how many?');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ detail: 'Count' });
  const [{ id }] = (await team.statusOf('a')).tasks;

  await (await team.connect()).call(stopTask, { desk: 'a', id });

  expect((await asked).answer).toBe('I could not count them.');
});
