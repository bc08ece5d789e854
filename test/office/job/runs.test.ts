import { expect, test } from 'vitest';
import { fakeClock, latch, openTeam, usageLimit } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { billed, oneMoreStep, pricedModel } from '../../support/spending';

const withJobs = (jobs: object, more = '') => ({
  ...agent('chief', `${pricedModel}\n${more}`),
  '.claude/desks.json': JSON.stringify({ jobs }),
});
const digest = { desk: 'chief', prompt: 'Sum up.' };
const brief = { digest: { ...digest, timeoutMinutes: 1 } };
const minute = 60_000;

test('a job that loops stops at its budget, and at a daily cap', async () => {
  const model = billed(oneMoreStep);
  await using team = await openTeam({
    files: withJobs({ digest: { ...digest, budgetUsd: 1 } }, 'desk:\n  dailyUsd: 2'),
    script: model.script,
  });

  const { code, stdout } = await team.run(['--json', 'run', 'digest']);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, state: 'over-budget', text: '', costUsd: expect.closeTo(model.usd(), 2) },
  ]);
  expect(model.calls).toBeLessThanOrEqual(4 + 2);
  expect(team.requests.at(-1)!.calls[0]).toMatchObject({ tool: 'Glob', isError: false });

  expect(await team.run(['run', 'digest', '--budget', '50'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('daily cap of $2.00'),
  });
  expect(model.calls).toBeLessThanOrEqual(7 + 2);
});

test('a job that starts inside a rate limit waits it out, and that is not counted', async () => {
  using clock = fakeClock();
  const limit = usageLimit(300);
  await using team = await openTeam({
    files: withJobs(brief),
    script: () => (Date.now() < limit.until ? limit.reply : 'The sum.'),
  });
  const result = team.desks('run', 'digest');
  await expect.poll(() => team.statusOf('chief')).toMatchObject({ state: 'rate-limited' });
  await clock.advance(6 * minute);
  expect(await result).toMatchObject({ ok: true, text: 'The sum.' });
});

test("neither its wait behind other work nor the computer's sleep counts, but its own time does", async () => {
  using clock = fakeClock();
  const [other, begun] = [latch(), latch()];
  await using team = await openTeam({
    files: withJobs(brief),
    script: ({ prompt }) => {
      if (prompt.startsWith('Other')) return other.opened.then(() => 'Done.');
      begun.open();
      return new Promise(() => undefined);
    },
  });
  const runs = () => team.desks('jobs', 'runs');
  await team.desks('send', 'chief', 'Other');
  const result = team.run(['run', 'digest']);
  await expect.poll(runs).toHaveLength(1);
  await clock.advance(3 * minute);
  other.open();
  await begun.opened;
  clock.jump(600 * minute);
  await clock.advance(minute / 2);
  expect(await runs()).toMatchObject([{ state: 'running' }]);

  await clock.advance(minute);
  expect(await result).toMatchObject({ code: 1, stderr: expect.stringContaining('timed out') });
});

test('a job whose desk cannot start does not wait for ever', async () => {
  using clock = fakeClock();
  await using team = await openTeam({ files: withJobs(brief) });
  team.agent.cannotStart = new Error('The binary is missing.');
  let code: number | undefined;
  void team.run(['run', 'digest']).then((result) => (code = result.code));
  await expect.poll(() => clock.advance(minute / 2).then(() => code)).toBe(1);
});

test('deleting a job stops its run', async () => {
  const begun = latch();
  await using team = await openTeam({
    files: withJobs({ digest }),
    script: () => {
      begun.open();
      return new Promise(() => undefined);
    },
  });
  const result = team.run(['--json', 'run', 'digest']);
  await begun.opened;
  await team.desks('jobs', 'remove', 'digest');
  const { stdout } = await result;
  expect(JSON.parse(stdout)).toMatchObject({ state: 'stopped', reason: 'The job was deleted.' });
});
