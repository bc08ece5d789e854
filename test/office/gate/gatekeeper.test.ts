import { expect, test } from 'vitest';
import { openGatedTeam } from '../../support/fake/gate-team';
import { call } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { factOf } from '../../support/gate-team';

async function open(verdict: () => string | Promise<string>) {
  const team = await openGatedTeam({
    files: agent('keeper', 'desk:\n  role: gatekeeper'),
    script: async ({ prompt, calls }) => {
      const id = /Gate request (\w+) waits/.exec(prompt)?.[1];
      if (!id || calls.length > 0) return undefined;
      return call('mcp__desks__review_request', {
        id,
        verdict: await verdict(),
        reason: 'I read it.',
      });
    },
  });
  return {
    ...team,
    reviews: () => team.requests.filter(({ prompt }) => prompt.includes('Gate request')),
    plan: (plan: string) => team.make([['mcp__desks__request_approval', { plan }]]),
    advice: () => expect.poll(async () => factOf(await team.next(), 'Gatekeeper')),
  };
}

test('a request costs no review until the user asks, who then gets advice on the same card', async () => {
  await using team = await open(() => 'deny');
  const pushed = team.bash('git push');
  const need = await team.next();
  expect(team.reviews()).toEqual([]);

  await team.answer(need, 'gatekeeper');
  await team.advice().toBe('keeper advises against it: I read it.');
  const shown = JSON.parse(/\{.*\}/s.exec(team.reviews()[0]!.prompt)![0]);
  expect(shown.facts).toEqual(need.facts!.map(({ label, text }) => `${label}: ${text}`));
  expect(shown.workingOn).toMatchObject({ from: 'user' });
  await team.answer(need, 'approve');
  await pushed;
  expect(team.remote.pushes()).toBe(1);
});

test('the gatekeeper is shown the prohibitions of the desk that asks, and no other notes', async () => {
  await using team = await open(() => 'deny');
  const notes = { prohibitions: ['Never post on a Sunday'], lessons: ['Linen sells well'] };
  await team.make([['mcp__desks__update_handoff', notes]]);
  await team.plan('Post the newsletter');
  expect(team.reviews()[0]!.prompt).toContain('Never post on a Sunday');
  expect(team.reviews()[0]!.prompt).not.toContain('Linen');
});

test('the user need not wait for a gatekeeper that is slow', async () => {
  await using team = await open(() => new Promise(() => undefined));
  const planned = team.plan('Post the newsletter');
  await team.advice().toContain('is looking at it');
  await team.answer(await team.next(), 'approve');
  expect(await planned).toBe('Approved by the user.');
});

test('the gatekeeper denies plans, and approves only the kinds that the user named', async () => {
  let verdict = 'deny';
  await using team = await open(() => verdict);
  const reachesUser = async (result: Promise<string>) => {
    const need = await team.next();
    await team.answer(need, 'deny');
    await result;
    return need;
  };
  expect(await team.plan('Post it')).toMatch(/Denied.*gatekeeper.*I read it/);
  verdict = 'approve';
  const priced = team.plan('Post that the apron costs $30');
  await team.advice().toBe('keeper recommends approval: I read it.');
  expect((await reachesUser(priced)).title).toBe('Approve a plan');

  for (const kind of ['force-push', 'tool'])
    expect((await team.run(['approvals', 'gatekeeper', kind])).code).toBe(2);
  await team.desks('approvals', 'gatekeeper', 'push', 'plan');
  for (const [command, desk] of [['git push --force'], ['git push', 'keeper']])
    expect(factOf(await reachesUser(team.bash(command!, desk)), 'Gatekeeper')).toBeUndefined();
  expect(team.remote.pushes()).toBe(0);

  expect(await team.plan('Post the January newsletter')).toContain('Approved by the gatekeeper');
  await team.bash('git push');
  expect([team.remote.pushes(), await team.needs()]).toEqual([1, []]);
  expect(await team.make([['mcp__desks__audit_team', {}]], 'keeper')).toContain(
    'approved by the gatekeeper',
  );
  expect(team.requests.find(({ desk }) => desk === 'dev')?.tools).not.toContain(
    'mcp__desks__audit_team',
  );
});
