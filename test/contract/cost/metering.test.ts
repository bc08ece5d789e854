import { expect, test } from 'vitest';
import { restartDesk } from '../../../src/core/desk/operations';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { call, openTeam, subscription } from '../../support/office';
import { billed, callUsd, oneMoreStep, pricedModel, subagent } from '../../support/spending';

const tools = `${pricedModel}\ntools: Glob, Agent`;
const unified = (fields: object) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      `anthropic-ratelimit-unified-${name}`,
      `${value}`,
    ]),
  );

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

test("the cached share is counted over a resume, and a subscriber sees the plan's use", async () => {
  const reset = Math.ceil(Date.now() / 1000) + 3600;
  const headers = unified({
    ...{ status: 'allowed_warning', reset, 'representative-claim': 'five_hour' },
    ...{ '5h-utilization': 0.92, '5h-reset': reset, '5h-surpassed-threshold': 0.9 },
  });
  const usage = (cached: number) => ({
    ...{ input_tokens: 10, output_tokens: 5 },
    ...{ cache_read_input_tokens: cached, cache_creation_input_tokens: 990 - cached },
  });
  await using team = await openTeam({
    files: agent('a', 'tools: Glob'),
    env: subscription,
    script: (request) =>
      request.prompt.startsWith('look') && request.calls.length === 0
        ? { ...call('Glob', { pattern: '*' }), headers, usage: usage(0) }
        : { text: 'Seen.', headers, usage: usage(900) },
  });
  await team.desks('ask', 'a', 'look?');
  await team.desks('down');
  await team.desks('ask', 'a', 'and?');
  await team.desks('down');

  expect(await team.desks('cost')).toMatchObject({
    cachedShare: 0.6,
    plan: [{ period: 'five-hours', used: 0.92, resetsAt: reset * 1000 }],
  });
  expect((await team.run(['cost'])).stdout).toMatch(
    /60% of the input[^]*Five-hour limit: 92% used/,
  );
});

test("a subscription's paid extra usage counts as billed for as long as it lasts", async () => {
  const extra = unified({
    status: 'rejected',
    reset: Math.ceil(Date.now() / 1000) + 3600,
    'representative-claim': 'five_hour',
    'overage-status': 'allowed',
    'overage-in-use': true,
  });
  const claudeAiOauth = {
    accessToken: 'made-up',
    expiresAt: Date.now() + 86_400_000,
    scopes: ['user:inference'],
    subscriptionType: 'max',
  };
  let headers = unified({ status: 'allowed' });
  await using team = await openTeam({
    files: agent('a', tools),
    homeFiles: { '.claude/.credentials.json': JSON.stringify({ claudeAiOauth }) },
    env: { ANTHROPIC_API_KEY: undefined },
    script: billed(() => ({ text: 'Fine.', headers })).script,
  });
  const billedAfterACall = async () => {
    await team.desks('ask', 'a', 'Hello');
    return (await team.desks('cost')).meteredUsd;
  };

  expect(await billedAfterACall()).toBe(0);
  headers = extra;
  expect(await billedAfterACall()).toBeCloseTo(callUsd, 2);
  expect(await (await team.connect()).call(listNeeds, {})).toMatchObject([
    { title: expect.stringContaining('paid extra usage') },
  ]);
  headers = unified({ status: 'allowed' });
  expect(await billedAfterACall()).toBeCloseTo(callUsd, 2);
});
