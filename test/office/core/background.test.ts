import { expect, test } from 'vitest';
import { stopTask } from '../../../src/core/desk/operations';
import { call, fakeClock, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { inBackground } from '../../support/habits';

const mayRun = { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' };
const untilDone = 'until [ -e done ]; do sleep 0.05; done';
const subagent = call('Agent', {
  description: 'Count',
  prompt: 'count',
  subagent_type: 'general-purpose',
});

/** The desk `a` starts a command, answers, and makes a remark when the command ends. */
const openServing = () =>
  openTeam({
    files: { ...agent('a'), ...agent('b') },
    homeFiles: mayRun,
    script: ({ desk, prompt, calls }) => {
      if (prompt.includes('<task-notification>')) return 'It has ended.';
      if (desk !== 'a' || !prompt.startsWith('serve')) return undefined;
      return calls.length === 0 ? inBackground(untilDone) : 'It is up.';
    },
  });
type Team = Awaited<ReturnType<typeof openServing>>;

/** Asks, and settles once the turn of `a` has ended. */
async function serve(team: Team, ...question: string[]) {
  const { roster } = await team.office();
  const turn = latch();
  roster.on('event', ({ name }, { type }) => name === 'a' && type === 'idle' && turn.open());
  const asked = team.desks('ask', ...question);
  await turn.opened;
  return { asked };
}

test('a server holds the answer back for 20 seconds, then shows as running and can be stopped', async () => {
  using clock = fakeClock();
  await using team = await openServing();
  const { asked } = await serve(team, 'a', 'serve');

  await clock.advance(20_000);

  expect((await asked).answer).toBe('It is up.');
  const { state, tasks } = await team.statusOf('a');
  expect([state, tasks]).toMatchObject(['idle', [{ description: untilDone }]]);
  await (await team.connect()).call(stopTask, { desk: 'a', id: tasks[0].id });
  await expect.poll(async () => (await team.statusOf('a')).tasks).toBeUndefined();
});

test('a server does not keep the next ticket from starting, and its end is noted', async () => {
  using clock = fakeClock();
  await using team = await openServing();
  await serve(team, 'a', 'serve');
  const { roster } = await team.office();
  const notices: string[] = [];
  roster.on('entry', (_desk, entry) => entry.kind === 'notice' && notices.push(entry.text));
  const ticket = { kind: 'task', from: 'office', text: 'Next', note: '' } as const;
  const { outcome } = roster.desk('a').deliver({ ...ticket, conversation: 'ticket:1' });

  await clock.advance(20_000);

  expect(await outcome).toMatchObject({ ok: true });
  expect(notices).toEqual([`This background command was ended: ${untilDone}`]);
});

test('a remark on a command that ends in time follows the answer', async () => {
  await using team = await openServing();
  const { asked } = await serve(team, 'a', 'serve');

  team.write({ done: '' });

  expect((await asked).answer).toBe('It is up.\n\nIt has ended.');
});

test('a later remark reaches the asker with its next message, and wakes nobody', async () => {
  using clock = fakeClock();
  await using team = await openServing();
  const { asked } = await serve(team, 'b', 'ask a: serve');
  await clock.advance(20_000);
  expect((await asked).answer).toBe('It is up.');

  team.write({ done: '' });
  await expect.poll(() => team.requests.at(-1)!.prompt).toContain('<task-notification>');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'idle' });
  expect(team.requests.at(-1)!.desk).toBe('a');
  await team.desks('ask', 'b', 'hello');

  expect(team.requests.at(-1)!.prompt).toMatch(/added this to its answer .*"It has ended."/);
  expect((await team.desks('exchanges'))[1].answer).toBe('It is up.\n\nIt has ended.');
});

test('"I have started on it" is not the answer, however long the turn for the report takes to begin', async () => {
  using clock = fakeClock();
  await using team = await openTeam({
    files: agent('a'),
    script: ({ desk, calls }) =>
      !desk ? latch().opened.then(() => '') : calls.length ? 'I have started on it.' : subagent,
  });
  const { asked } = await serve(team, 'a', 'how many?');
  const session = team.agent.sessionOf('a');

  session.emit({ type: 'tasks', tasks: [] });
  await clock.advance(300_000);
  expect(await team.desks('exchanges')).toMatchObject([{ state: 'delivered' }]);
  const end = { isError: false, isOwn: true, isCutOff: false, tokens: { input: 0, output: 0 } };
  session.emit({ type: 'turn-started', sessionId: 's', version: '9.9.9' });
  session.emit({ type: 'turn-ended', text: 'It is 42.', ...end });

  expect((await asked).answer).toBe('It is 42.');
});

test.for([
  ['a subagent, after its turn', subagent, false],
  ['a subagent, in its turn', subagent, true],
  ['a command, after its turn', inBackground(untilDone), false],
] as const)(
  'setting work aside ends %s, and the work goes on later',
  async ([, task, isInTurn]) => {
    const never = latch();
    await using team = await openTeam({
      files: agent('a'),
      homeFiles: mayRun,
      async script({ desk, prompt, calls }) {
        if (prompt.startsWith('Carry on')) return 'There are 12.';
        if (prompt.startsWith('hello')) return 'Hello.';
        if (desk === 'a' && calls.length === 0) return task;
        if (desk !== 'a' || isInTurn) await never.opened;
        return 'I have started on it.';
      },
    });
    const desk = (await team.office()).desk('a');
    const message = { kind: 'question', from: 'office', note: '', conversation: 'birds' } as const;
    const work = desk.deliver({ ...message, text: 'Herons?' });
    await expect.poll(() => team.requests.filter(({ desk }) => desk === 'a')).toHaveLength(2);
    await expect.poll(() => work.isParked).toBe(!isInTurn);
    expect(desk.status.tasks).toHaveLength(1);

    await desk.setAside(work);

    expect((await team.desks('ask', 'a', 'hello')).answer).toBe('Hello.');
    expect([work.isOver, desk.status.tasks]).toEqual([false, undefined]);
    desk.takeUp(work);
    expect(await work.outcome).toEqual({ ok: true, text: 'There are 12.' });
  },
);
