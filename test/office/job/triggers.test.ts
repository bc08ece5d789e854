import { utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { call, fakeClock, openTeam, usageLimit } from '../../support/fake/office';
import { agent } from '../../support/folder';
import type { TestScript } from '../../support/office';

const config = (jobs: object) => ({ '.claude/desks.json': JSON.stringify({ jobs }) });
const job = (more: object) => ({ desk: 'chief', prompt: 'Sum up.', ...more });
const longAgo = new Date(Date.now() - 40 * 86_400_000);
const orders = job({ on: { files: 'inbox' }, output: 'inbox/{date}.md' });
const arrival = 'The file "inbox/a.csv" changed.';

/** A team with an approved job on its inbox, which answers with what set it off. */
async function openShop(script?: TestScript, definition = orders) {
  const clock = fakeClock();
  const team = await openTeam({
    files: { ...agent('chief'), ...config({ orders: definition }), 'inbox/old.csv': '' },
    script: async (request) =>
      (await script?.(request)) ?? request.prompt.split('It was started because:\n')[1],
  });
  await team.desks('jobs', 'approve', 'orders');
  const soon = <T>(look: () => T) => expect.poll(() => clock.advance(1000).then(look));
  const runs = async (): Promise<string[]> =>
    (await team.desks('jobs', 'runs')).map(({ state }: { state: string }) => state);
  return {
    ...team,
    ...{ clock, soon, runs },
    notices: async () => (await team.office()).needs.list().map(({ title }) => title),
    async [Symbol.asyncDispose]() {
      await team[Symbol.asyncDispose]();
      clock[Symbol.dispose]();
    },
  };
}

test('blocked tickets, an empty queue and a stale handoff each start their job', async () => {
  const jobs = {
    blocked: job({ on: { blockedTickets: 1 } }),
    empty: job({ on: { emptyQueue: true } }),
    stale: job({ on: { staleHandoffDays: 30 } }),
  };
  const ticket = (status: string) => ({
    'queue/1-a.md': `---\nid: 1\ntitle: A\nowner: user\nstatus: ${status}\n---\n`,
  });
  await using team = await openTeam({
    files: {
      ...agent('chief'),
      ...config(jobs),
      ...ticket('open'),
      'desks/chief/HANDOFF.md': '# Old\n',
    },
  });
  utimesSync(path.join(team.folder, 'desks/chief/HANDOFF.md'), longAgo, longAgo);
  const runs = async () =>
    (await team.desks('jobs', 'runs')).map(
      (run: { job: string; state: string }) => `${run.job} ${run.state}`,
    );
  for (const name of Object.keys(jobs)) await team.desks('jobs', 'approve', name);
  expect(await runs()).toEqual([]);

  await team.desks('up');
  await expect.poll(runs).toEqual(['stale done']);
  team.write(ticket('blocked'));
  await expect.poll(runs).toEqual(['blocked done', 'stale done']);
  team.write(ticket('dropped'));
  await expect.poll(runs).toEqual(['empty done', 'blocked done', 'stale done']);
});

test('a file that arrives while the team is stopped is handled once, when it starts', async () => {
  await using team = await openShop();
  await team.desks('run', 'orders', '--prompt', 'It was started because:\nby hand');
  await team.close();
  team.write({ 'inbox/a.csv': '1' });
  await team.desks('up');
  await team.soon(team.runs).toEqual(['done', 'done']);
  expect(team.requests.at(-1)!.prompt.trim().endsWith(`because:\n${arrival}`)).toBe(true);

  await team.crash();
  team.write({ 'inbox/b.csv': '2' });
  await team.soon(team.runs).toEqual(['done', 'done', 'done']);
  expect(team.requests.at(-1)!.prompt).not.toContain(arrival);
});

test('so is one that arrives while desks.json is broken, or an edit waits for approval', async () => {
  await using team = await openShop();
  await team.desks('up');
  team.write({ '.claude/desks.json': '{' });
  await team.soon(team.notices).toEqual([expect.stringContaining('desks.json')]);
  team.write({ 'inbox/a.csv': '1' });
  await team.clock.advance(20_000);
  team.write(config({ orders }));
  await team.soon(team.runs).toEqual(['done']);
  expect(team.requests.at(-1)!.prompt).toContain(arrival);

  team.write(config({ orders: { ...orders, prompt: 'Count.' } }));
  await team.soon(team.notices).toEqual([expect.stringContaining('run by itself?')]);
  team.write({ 'inbox/b.csv': '2' });
  await team.desks('jobs', 'approve', 'orders');
  await team.soon(team.runs).toEqual(['done', 'done']);
  expect(team.requests.at(-1)!.prompt).toContain('inbox/b.csv');
});

test.each(['started', 'stopped'])(
  "undoing a job's work does not set it off again, with the team %s",
  async (state) => {
    await using team = await openShop(
      ({ calls }) => (calls.length ? 'Filed.' : call('Bash', { command: 'mv inbox/old.csv .' })),
      job({ on: { files: 'inbox' }, tools: ['Bash'] }),
    );
    await team.desks('up');
    await team.desks('run', 'orders');
    await team.clock.advance(20_000);
    if (state === 'stopped') await team.desks('down');
    const [change] = await team.desks('changes');
    await team.desks('undo', change.id);
    await team.desks('up');
    team.write({ 'inbox/a.csv': '1' });
    await team.soon(team.runs).toEqual(['done', 'done']);
    expect(team.requests.at(-1)!.prompt.match(/The file ".*/g)).toEqual([arrival]);
  },
);

test.each(['close', 'crash'] as const)(
  'a run that is still waiting at a %s is made up',
  async (end) => {
    let isLimited = true;
    await using team = await openShop(() => (isLimited ? usageLimit(600).reply : undefined));
    await team.desks('up');
    team.write({ 'inbox/a.csv': '1' });
    await team.soon(() => team.statusOf('chief')).toMatchObject({ state: 'rate-limited' });

    await team[end]();
    isLimited = false;
    await team.clock.advance(600_000);
    await team.soon(async () => (await team.runs())[0]).toBe('done');
    expect(team.requests.at(-1)!.prompt).toContain(arrival);
  },
);

test('a job that could not start runs when the cause is mended, and its notice goes', async () => {
  await using team = await openShop();
  team.write({ '.claude/agents/chief.md': 'Gone.' });
  await team.desks('up');
  team.write({ 'inbox/a.csv': '1' });
  await team.soon(team.notices).toEqual(['The job "orders" could not start.']);
  team.write(agent('chief'));
  await team.soon(team.runs).toEqual(['done']);
  expect(await team.notices()).toEqual([]);
});

test.each(['succeeds', 'is removed', 'is removed while no office runs'])(
  'the notice of a failed run goes when the job %s',
  async (cause) => {
    let answer = ' ';
    await using team = await openShop(() => answer);
    await team.desks('up');
    team.write({ 'inbox/a.csv': '1' });
    await team.soon(team.notices).toEqual([expect.stringContaining('did not succeed')]);

    answer = 'The sum.';
    if (cause.endsWith('runs')) await team.desks('down');
    if (cause === 'succeeds') await team.desks('run', 'orders');
    else team.write(config({}));
    await team.soon(team.notices).toEqual([]);
  },
);
