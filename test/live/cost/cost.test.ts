import { expect, test } from 'vitest';
import { restartDesk } from '../../../src/core/desk/operations';
import { answerNeed, listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { askDesk, call, latch, openTeam } from '../../support/office';
import { billed, callUsd, oneMoreStep, pricedModel, subagent } from '../../support/spending';

const tools = `${pricedModel}\ntools: Glob, Agent`;
const capped = (name: string, usd: number) => agent(name, `${tools}\ndesk:\n  dailyUsd: ${usd}`);
/** The fourth call crosses a cap of $1. */
const mostCallsForOneDollar = 4 + 2;

test("the ledger matches the model's own count over subagents, sleeps and a new office", async () => {
  const model = billed((request) => {
    if (request.prompt.startsWith('look'))
      return request.calls.length < 2 ? oneMoreStep(request) : 'Seen.';
    if (request.prompt.startsWith('delegate') && request.calls.length === 0)
      return subagent('look', request.prompt.includes('later'));
    return request.prompt.includes('<task-notification>') ? 'Done.' : undefined;
  });
  await using team = await openTeam({
    files: { ...agent('a', tools), ...agent('b', tools) },
    script: model.script,
  });

  await team.desks('ask', 'a', 'delegate');
  await team.desks('ask', 'a', 'delegate later');
  await (await team.connect()).call(restartDesk, { desk: 'a' });
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  await team.desks('ask', 'a', 'ask b: look');
  await team.desks('down');
  await team.desks('ask', 'a', 'look');
  await team.desks('down');

  const { totalUsd, byDesk } = await team.desks('cost');
  expect(model.calls).toBeGreaterThan(15);
  expect(totalUsd).toBeCloseTo(model.usd(), 5);
  expect(byDesk.b).toBeCloseTo(3 * callUsd, 5);
});

test("a ticket's cost includes what the desks that it asks spend", async () => {
  const model = billed(({ desk, calls }) =>
    desk === 'a' && calls.length === 0 ? askDesk('b', 'Price?') : 'Fine.',
  );
  await using team = await openTeam({
    files: { ...agent('a', tools), ...agent('b', tools) },
    script: model.script,
  });
  await team.desks('ask', 'b', 'Not for a ticket.');
  const { id } = await team.desks('queue', 'add', 'Find a supplier', '--owner', 'a');
  await team.desks('up');

  await expect
    .poll(async () => {
      const { byTicket, byDesk } = await team.desks('cost');
      return byDesk.b > 1.5 * callUsd && byTicket[id] - byDesk.a > callUsd - 0.01;
    })
    .toBe(true);
  const { totalUsd, byTicket } = await team.desks('cost');
  expect(totalUsd - byTicket[id]).toBeGreaterThan(callUsd - 0.01);
});

test('a desk that is killed in mid-turn loses at most one call, and none is counted twice', async () => {
  const stuck = latch();
  const model = billed(async (request) => {
    if (!request.prompt.startsWith('loop') || request.prompt.includes('again')) return 'Fine.';
    if (request.calls.length < 5) return oneMoreStep(request);
    stuck.open();
    return new Promise(() => undefined);
  });
  await using team = await openTeam({ files: agent('a', tools), script: model.script });
  await team.desks('ask', 'a', 'hello');
  const {
    process: { pid },
  } = await team.statusOf('a');

  await team.desks('send', 'a', 'loop');
  await stuck.opened;
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'failed' });
  await team.desks('ask', 'a', 'again');

  const missing = model.usd() - (await team.desks('cost')).totalUsd;
  expect(missing).toBeGreaterThan(-0.01);
  expect(missing).toBeLessThan(callUsd + 0.01);
});

test('a looping desk stops within two calls of its cap, and one click resumes all its work', async () => {
  let isLooping = true;
  const model = billed((request) => (isLooping ? oneMoreStep(request) : 'Finished.'));
  await using team = await openTeam({
    files: { ...capped('a', 1), ...agent('b', tools) },
    script: model.script,
  });

  await team.desks('send', 'a', 'loop');
  await team.desks('send', 'a', 'and then this');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused', queued: 2 });
  expect(model.calls).toBeLessThanOrEqual(mostCallsForOneDollar);

  isLooping = false;
  expect(await team.desks('ask', 'b', 'are you held too?')).toMatchObject({ answer: 'Finished.' });
  expect(
    await team.run(['cost', 'raise', '--desk', 'a'], { env: { DESKS_DESK: 'a' } }),
  ).toMatchObject({ code: 1 });

  const office = await team.connect();
  const [offer] = await office.call(listNeeds, {});
  expect(offer).toMatchObject({
    desk: 'a',
    title: expect.stringContaining('Paused at the daily cap of $1.00'),
  });
  expect(team.requests.filter(({ desk }) => desk === 'a').length).toBeLessThanOrEqual(
    mostCallsForOneDollar,
  );
  await office.call(answerNeed, { id: offer!.id, choice: 'raise' });
  await expect
    .poll(async () =>
      (await team.desks('exchanges')).map(({ answer }: { answer: string }) => answer),
    )
    .toEqual(Array(3).fill('Finished.'));
});

test('the user is warned once at 80% of a cap, and work goes on', async () => {
  await using team = await openTeam({
    files: capped('a', 0.7),
    script: billed(() => 'Fine.').script,
  });
  const needs = async () => (await team.connect()).call(listNeeds, {});

  await team.desks('ask', 'a', 'one');
  expect(await needs()).toEqual([]);
  await team.desks('ask', 'a', 'two');
  await expect
    .poll(needs)
    .toMatchObject([{ desk: 'a', title: 'About $0.61 spent of the daily cap of $0.70.' }]);

  await team.desks('down');
  expect(await team.desks('start', 'a')).toMatchObject({ state: 'idle' });
  expect(await needs()).toEqual([]);
});

test('with no settings at all, a looping team on an API key pauses at $25', async () => {
  await using team = await openTeam({
    files: { ...agent('a', tools), ...agent('unused') },
    script: billed(oneMoreStep).script,
    trust: false,
  });
  await team.desks('send', 'a', 'loop');
  await expect
    .poll(() => team.statusOf('a'))
    .toMatchObject({ state: 'paused', detail: "At the team's daily cap of $25.00." });
  expect((await team.desks('cost')).totalUsd).toBeLessThan(25 + 3 * callUsd);
  expect(await team.statusOf('unused')).toMatchObject({ state: 'paused' });
});

test('on a subscription the default cap only warns, and a cap that the user set holds', async () => {
  const model = billed((request) => (request.calls.length < 42 ? oneMoreStep(request) : 'Fine.'));
  await using team = await openTeam({
    files: agent('a', tools),
    env: { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'made-up' },
    script: model.script,
  });
  await team.desks('ask', 'a', 'one');
  await team.desks('stop', 'a');
  expect(await team.desks('ask', 'a', 'two')).toMatchObject({ answer: 'Fine.' });

  await expect
    .poll(async () => (await team.connect()).call(listNeeds, {}))
    .toMatchObject([{ title: expect.stringContaining('Work goes on') }]);
  const { totalUsd, meteredUsd } = await team.desks('cost');
  expect(totalUsd).toBeCloseTo(model.usd(), 2);
  expect(meteredUsd).toBe(0);

  team.write({ '.claude/desks.json': '{"budget": {"teamDailyUsd": 25}}' });
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused' });
});

test.each([
  ['in its turn', false, oneMoreStep],
  ['in the background', true, oneMoreStep],
  ['in the background on a tool that does not exist', true, () => call('Teleport', {})],
  [
    'in the background on a failing reply',
    true,
    () => call('mcp__desks__reply', { id: 'q', answer: 'a' }),
  ],
])(
  "a subagent that loops %s stops at the team's cap, and the work goes on when that is raised",
  async (_where, inBackground, step) => {
    let isLooping = true;
    const model = billed((request) => {
      if (!isLooping) return 'Finished.';
      if (request.desk === undefined) return step(request);
      return request.calls.length === 0 ? subagent('loop', inBackground) : 'Started.';
    });
    await using team = await openTeam({
      files: { ...agent('a', tools), '.claude/desks.json': '{"budget": {"teamDailyUsd": 1}}' },
      script: model.script,
    });

    await team.desks('send', 'a', 'go');
    await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused' });
    await expect
      .poll(async () => (await team.desks('cost')).totalUsd)
      .toBeGreaterThan(model.usd() - callUsd);
    expect(model.calls).toBeLessThanOrEqual(mostCallsForOneDollar);

    isLooping = false;
    team.write({ '.claude/desks.json': '{"budget": {"teamDailyUsd": 10}}' });
    await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Finished.' }]);
  },
);

test('a loop on a tool that does not exist is stopped too, and the cap outlasts the office', async () => {
  const model = billed(() => call('Teleport', {}));
  await using team = await openTeam({ files: capped('a', 1), script: model.script });

  await team.desks('send', 'a', 'loop');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused', queued: 1 });
  await team.desks('down');
  const { length } = team.requests;

  await team.desks('send', 'a', 'more');
  expect(await team.statusOf('a')).toMatchObject({ state: 'paused' });
  expect(team.requests).toHaveLength(length);
  expect(model.calls).toBeLessThanOrEqual(mostCallsForOneDollar);
  expect((await team.desks('cost')).totalUsd).toBeCloseTo(model.usd(), 2);
});

test('a period is given by its length or by its first day, and never by both', async () => {
  await using team = await openTeam({});
  expect(await team.run(['cost', '--days', '7', '--from', '2026-03-01'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be used with'),
  });
});
