import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listNeeds } from '../../../src/core/needs/operations';
import { setTeamCap } from '../../../src/features/cost/operations';
import { askDesk, fakeClock, openTeam, subscription } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { billed, callUsd, oneMoreStep, pricedModel } from '../../support/spending';

const tools = `${pricedModel}\ntools: Glob, Agent`;
const capped = (name: string, usd: number) => agent(name, `${tools}\ndesk:\n  dailyUsd: ${usd}`);
const teamCap = (usd: number) => ({ '.claude/desks.json': `{"budget": {"teamDailyUsd": ${usd}}}` });
const capsOf = async (team: Awaited<ReturnType<typeof openTeam>>) =>
  (await team.desks('cost')).caps.map(({ usd }: { usd: number }) => usd);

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
  (await team.office()).needs.tell({ desk: '', title: 'An older notice' });
  await team.desks('send', 'a', 'loop');
  await expect
    .poll(() => team.statusOf('a'))
    .toMatchObject({ state: 'paused', detail: "At the team's daily cap of $25.00." });
  expect((await team.desks('status')).needs).toMatchObject([
    { title: expect.stringContaining('$25.00') },
    { title: 'An older notice' },
  ]);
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

test('a period is given by its length or by its first day, and never by both', async () => {
  await using team = await openTeam({});
  expect(await team.run(['cost', '--days', '7', '--from', '2026-03-01'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be used with'),
  });
});

test('paid extra usage is told of once, and stops at the default cap whatever came before', async () => {
  await using team = await openTeam({ files: agent('a', tools), env: subscription });
  await team.desks('ask', 'a', 'Hello');
  const spend = (usd: number, isBilled: boolean) =>
    team.agent.sessionOf('a').emit({ type: 'usage', usd, isBilled });
  const titles = async () => (await team.office()).needs.list().map(({ title }) => title);

  spend(70, false);
  spend(1, true);
  spend(1, true);
  expect(await titles()).toEqual([expect.stringContaining('paid extra usage')]);
  spend(23, true);
  expect(await team.statusOf('a')).toMatchObject({ state: 'paused' });
  expect(await team.desks('cost', 'raise')).toMatchObject({ usd: 50, spentUsd: 25 });
});

test.each([0, 40, 10])(
  'the pencil sets $%d in place of a raise, also in an untrusted folder',
  async (usd) => {
    await using team = await openTeam({ files: { ...agent('a'), ...teamCap(10) }, trust: false });
    await team.desks('cost', 'raise', '80');
    await (await team.connect()).call(setTeamCap, { usd });
    expect(await capsOf(team)).toEqual([usd]);
    await team.desks('cost', 'raise', '90');
    expect(await capsOf(team)).toEqual([90]);
  },
);

test('an edited cap ends its raise, even while no office runs, and a slip in the file does not', async () => {
  await using team = await openTeam({ files: capped('a', 1) });
  await team.desks('cost', 'raise', '80');
  await team.desks('cost', 'raise', '9', '--desk', 'a');
  await team.close();
  team.write({ '.claude/desks.json': '{' });
  expect(await capsOf(team)).toEqual([80, 9]);

  await team.close();
  team.write({ ...teamCap(0), ...capped('a', 2) });
  expect(await capsOf(team)).toEqual([0, 2]);
  await team.close();
  team.write({ '.claude/desks.json': '{}', ...capped('a', 1) });
  expect(await capsOf(team)).toEqual([25, 1]);
});

test('a cap holds while nothing can be saved, and all is saved by itself afterwards', async () => {
  let isLooping = true;
  const model = billed((request) => (isLooping ? oneMoreStep(request) : 'Finished.'));
  await using team = await openTeam({ files: capped('a', 1.1), script: model.script });
  await team.office();
  const [ledger, budget] = ['ledger', 'budget.json'].map((name) => path.join(team.state(), name));
  writeFileSync(ledger!, '');
  mkdirSync(budget!);

  await team.desks('send', 'a', 'loop');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused', queued: 1 });
  expect(model.calls).toBe(4);

  for (const obstacle of [ledger, budget]) rmSync(obstacle!, { recursive: true });
  await expect.poll(async () => (await team.desks('cost')).totalUsd).toBeCloseTo(model.usd(), 5);
  isLooping = false;
  await team.desks('cost', 'raise', '--desk', 'a');
  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Finished.' }]);
});

test.each([1, -365])('paused work goes on when the date has moved by %d days', async (days) => {
  using clock = fakeClock();
  let isLooping = true;
  const { script } = billed((request) => (isLooping ? oneMoreStep(request) : 'Finished.'));
  await using team = await openTeam({ files: capped('a', 1), script });
  await team.desks('send', 'a', 'loop');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'paused', queued: 1 });

  isLooping = false;
  clock.jump(days * 86_400_000);
  await clock.advance(10_000);
  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Finished.' }]);
});
