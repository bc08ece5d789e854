import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { builtInTools } from '../../../src/agents/claude/tools';
import { desksTopic, lendDesk, lentDeskRuns } from '../../../src/core/desk/operations';
import { agent } from '../../support/folder';
import { bash, openGatedTeam, orderOf } from '../../support/gate-team';
import { openTeam } from '../../support/office';
import { billed, callUsd, pricedModel } from '../../support/spending';

type Team = Pick<Awaited<ReturnType<typeof openTeam>>, 'connect' | 'env'>;

/** Runs the command that a terminal would, but with `--print`, and gives a way to talk to it once. */
async function openInTerminal(team: Team, desk: string) {
  const office = await team.connect();
  const { command, args, cwd, env } = await office.call(lendDesk, { desk });
  const terminal = spawn(command, [...args, '--print'], { cwd, env: { ...team.env, ...env } });
  await office.call(lentDeskRuns, { desk, pid: terminal.pid! });
  return (prompt: string) => {
    terminal.stdin.end(prompt);
    return text(terminal.stdout);
  };
}

test('a conversation that is lent to a terminal gets no second process until it comes back', async () => {
  await using team = await openTeam({ files: agent('a', 'tools: Read', 'Be brief.') });
  await team.desks('ask', 'a', 'remember the walrus');
  const office = await team.connect();
  const states: string[] = [];

  const say = await openInTerminal(team, 'a');
  await team.desks('send', 'a', 'meanwhile');
  office.watch(desksTopic, ([status]) => states.push(`${status!.state} ${status!.process?.pid}`));
  await expect.poll(() => states).toEqual(['in-terminal undefined']);
  await expect(openInTerminal(team, 'a')).rejects.toThrow('already open');
  await say('remember the penguin');

  await expect.poll(() => team.desks('exchanges')).toMatchObject([{}, { state: 'answered' }]);
  const inTerminal = team.requests.find(({ prompt }) => prompt.includes('penguin'))!;
  expect(inTerminal.everything).toMatch(/Be brief[^]*walrus/);
  expect(inTerminal.tools.filter((tool) => builtInTools.has(tool))).toEqual(['Read']);
  expect(team.requests.at(-1)!.everything).toMatch(/walrus[^]*penguin[^]*meanwhile/);
});

test('in a terminal a push waits at the gate, also one hidden in a program', async () => {
  await using team = await openGatedTeam({
    files: { 'release.cjs': "require('child_process').execSync('git pu' + 'sh')" },
  });
  const say = await openInTerminal(team, 'dev');
  const said = say(orderOf(['git push', 'node release.cjs', 'git push'].map(bash)));

  await team.answer(await team.next(), 'deny', 'Not on a Friday');
  await team.answer(await team.next(), 'deny');
  const last = await team.next();
  expect(team.remote.pushes()).toBe(0);
  await team.answer(last, 'approve');

  expect(await said).toContain('Not on a Friday');
  expect(team.remote.pushes()).toBe(1);
});

test('in a terminal a call that the office cannot judge does not run', async () => {
  await using team = await openGatedTeam();
  const say = await openInTerminal(team, 'dev');
  const said = say(orderOf([bash('touch ran && git push')]));

  await team.next();
  process.kill(team.officePid(), 'SIGKILL');

  expect(await said).toContain('The office ended before it answered');
  expect(team.has('ran')).toBe(false);
});

test('with hooks turned off a conversation stays out of the terminal, where no gate could see it', async () => {
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: { '.claude/settings.json': '{"disableAllHooks": true}' },
  });
  await team.desks('up');

  await expect(openInTerminal(team, 'a')).rejects.toThrow('disableAllHooks');
  expect(await team.statusOf('a')).toMatchObject({ state: 'asleep' });
});

test("what a terminal's status line reports is booked once, whatever the conversation had cost before", async () => {
  const { script } = billed(() => 'Fine.');
  await using team = await openTeam({ files: agent('a', pricedModel), script });
  const draw = async (session_id: string, total_cost_usd: number, more = {}) => {
    const stdin = JSON.stringify({ session_id, cost: { total_cost_usd }, ...more });
    return (await team.run(['meter'], { stdin, env: { DESKS_DESK: 'a' } })).stdout;
  };
  await team.desks('up');

  const say = await openInTerminal(team, 'a');
  for (const usd of [5, 6, 6]) await draw('resumed', usd);
  await draw('cleared', 0);
  expect(await draw('cleared', 2)).toBe('Team: About $3.00 spent of the daily cap of $25.00.\n');
  await say('Goodbye');
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  await team.desks('ask', 'a', 'Back at the office');

  const sayAgain = await openInTerminal(team, 'a');
  await draw('resumed', 9);
  await draw('resumed', 10, { rate_limits: { five_hour: {} } });
  await sayAgain('Goodbye');

  const { totalUsd, meteredUsd } = await team.desks('cost');
  expect(totalUsd).toBeCloseTo(4 + callUsd, 5);
  expect(meteredUsd).toBeCloseTo(3 + callUsd, 5);
});
