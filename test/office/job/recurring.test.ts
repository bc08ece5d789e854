import { expect, test } from 'vitest';
import { call, fakeClock, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const weekly = { name: 'Sales report', prompt: 'Sum up the week.', cron: '0 9 * * 1' };
const week = 7 * 86_400_000;

async function teamProposing(proposal: object) {
  const team = await openTeam({
    files: { ...agent('chief'), ...agent('sales') },
    script({ prompt, calls }) {
      const id = /your ticket, id "(.+?)"/.exec(prompt)?.[1];
      if (calls.length > 0) return 'Done.';
      if (id) return call('mcp__desks__finish_ticket', { id, evidence: 'Summed up.' });
      if (!prompt.includes('every')) return 'Summed up.';
      const cron = prompt.includes('Tuesday') ? { cron: '0 9 * * 2' } : {};
      return call('mcp__desks__propose_recurring', { ...weekly, ...proposal, ...cron });
    },
  });
  await team.desks('ask', 'chief', 'Do this every Monday');
  return team;
}

test('a proposed ticket is approved once, on a card with its schedule, and then recurs', async () => {
  using clock = fakeClock();
  await using team = await teamProposing({ desk: 'sales' });
  await team.close();
  const [card] = JSON.parse((await team.runAlone(['--json', 'gate', 'list'])).stdout);
  expect(card.facts).toContainEqual({ label: 'Runs', text: 'every Monday at 9:00' });
  expect(team.has('.claude/desks.json')).toBe(false);
  await team.desks('up');

  await team.desks('gate', 'approve', card.id);

  await expect.poll(() => team.desks('jobs', 'list')).toMatchObject([{ triggers: 'approved' }]);
  const tickets = () => clock.advance(30_000).then(() => team.desks('queue', 'list'));
  const done = { title: expect.stringMatching(/^Sales report \(/), owner: 'sales', status: 'done' };
  await clock.jump(week);
  await expect.poll(tickets).toMatchObject([done]);
  await clock.jump(week);
  await expect.poll(tickets).toMatchObject([done, done]);
  expect(await team.desks('gate', 'list', '--notices')).toEqual([]);
});

test('a recurring ticket does not pile up', async () => {
  const jobs = { report: { desk: 'a', prompt: 'Sum up.', ticket: 'Report' } };
  await using team = await openTeam({
    files: { ...agent('a'), '.claude/desks.json': JSON.stringify({ jobs }) },
  });
  expect((await team.desks('run', 'report')).text).toContain('Added');
  expect((await team.desks('run', 'report')).text).toContain('not been begun');
  expect([(await team.desks('queue', 'list')).length, team.requests.length]).toEqual([1, 0]);
});

test("the user's reason for a no brings a new proposal, and a job keeps its tools", async () => {
  await using team = await teamProposing({ tools: ['Read'] });
  await team.desks('gate', 'deny', (await team.desks('gate', 'list'))[0].id, 'every Tuesday');
  await expect
    .poll(() => team.desks('gate', 'list'))
    .toMatchObject([{ input: { on: { cron: '0 9 * * 2' } } }]);

  await team.desks('gate', 'approve', (await team.desks('gate', 'list'))[0].id);

  await expect
    .poll(() => team.desks('jobs', 'list'))
    .toMatchObject([{ triggers: 'approved', job: { desk: 'chief', tools: ['Read'] } }]);
});

test.for([{ cron: 'Mondays' }, { desk: 'nobody' }, { tools: ['Raed'] }, { prompt: ' ' }])(
  'the faulty proposal %j goes back to the desk, not to the user',
  async (fault) => {
    await using team = await teamProposing(fault);
    expect(team.requests.at(-1)!.raw).toContain('"is_error":true');
    expect(await team.desks('gate', 'list')).toEqual([]);
  },
);

test.for([false, true])(
  'a job adds a ticket and asks, and the answer resumes it under its caps (restart: %s)',
  async (restart) => {
    const jobs = {
      stock: { desk: 'a', prompt: 'Check the stock.', tools: ['Read'], output: 'stock.md' },
    };
    await using team = await openTeam({
      files: { ...agent('a'), ...agent('b'), '.claude/desks.json': JSON.stringify({ jobs }) },
      script({ prompt, calls }) {
        if (prompt.includes('Forty')) return 'Order forty.';
        return [
          call('mcp__desks__ask', { to: 'b', question: 'Any linen?' }),
          call('mcp__desks__add_ticket', { title: 'Order linen' }),
          call('mcp__desks__ask', { to: 'user', question: 'How many?' }),
          'Linen is low.',
        ][calls.length];
      },
    });

    expect(await team.desks('run', 'stock')).toMatchObject({
      ok: true,
      text: expect.stringContaining('Linen is low'),
    });
    expect(await team.desks('queue', 'list')).toMatchObject([{ title: 'Order linen' }]);
    expect([team.has('stock.md'), team.requests.some(({ desk }) => desk === 'b')]).toEqual([
      false,
      false,
    ]);
    if (restart) await team.close();
    await team.desks(
      'gate',
      'approve',
      (await team.desks('gate', 'list'))[0].id,
      '--answer',
      'Forty',
    );

    await expect.poll(() => team.has('stock.md') && team.read('stock.md')).toBe('Order forty.\n');
    const resumed = team.requests.filter(({ prompt }) => prompt.includes('Forty'));
    expect(resumed).toHaveLength(1);
    expect(resumed[0]!.everything).toContain('Check the stock');
    expect(resumed[0]!.tools).not.toContain('Bash');
  },
);
