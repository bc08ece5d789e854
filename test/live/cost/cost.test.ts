import { expect, test } from 'vitest';
import { answerNeed, listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { call, latch, openTeam } from '../../support/office';
import { billed, callUsd, oneMoreStep, pricedModel, subagent } from '../../support/spending';

const tools = `${pricedModel}\ntools: Glob, Agent`;
const capped = (name: string, usd: number) => agent(name, `${tools}\ndesk:\n  dailyUsd: ${usd}`);
/** The fourth call crosses a cap of $1. */
const mostCallsForOneDollar = 4 + 2;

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
