import { expect, test } from 'vitest';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { inParallel } from '../../support/habits';
import { statusOf, ticket, untilResting, update } from '../../support/queue';

const finish = (more = {}) =>
  call('mcp__desks__finish_ticket', { id: 't1', evidence: 'I looked.', ...more });

/** The requests that it takes a desk to work through these steps on its ticket. */
async function requestsFor(...steps: Reply[]) {
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a') },
    trust: ['--edits'],
    script: ({ calls, prompt }) =>
      (prompt.includes('your ticket') && steps[calls.length]) || 'Done.',
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  await untilResting(team, 'a');
  return team.requests;
}

test('a ticket takes no call after its finish, even with no lines for the handoff', async () => {
  const write = call('Write', { file_path: 'a.md', content: 'x' });
  expect(await requestsFor(write, finish())).toHaveLength(2);
});

test('a desk reads the result of a call that it made beside its finish', async () => {
  const requests = await requestsFor(inParallel(call('Read', { file_path: 'gone.md' }), finish()));
  expect(requests[1]!.calls[0]).toMatchObject({ tool: 'Read', isError: true });
});

test('a desk is told if its handoff could not take the lines, and the ticket stays done', async () => {
  const requests = await requestsFor(finish({ lessons: ['x'.repeat(3000)] }));
  expect(requests[1]!.calls[0]!.text).toMatch(/t1 is done[^]*handoff was not updated/);
});

test('lines given with a finish that fails its check reach the handoff', async () => {
  let meanwhile = '';
  const steps = [
    finish({ done: ['Priced it'], lessons: ['Quotes are in won'] }),
    call('Write', { file_path: 'a.md', content: 'x' }),
    finish(),
  ];
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a\ncheck: test -f a.md\nby: user') },
    trust: ['--autonomous'],
    script: ({ calls }) => {
      if (calls.length === 1) meanwhile = team.read('desks/a/HANDOFF.md');
      return steps[calls.length] ?? 'Done.';
    },
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  await untilResting(team, 'a');
  expect(meanwhile).toContain('Quotes are in won');
  expect(meanwhile).not.toContain('Priced it');
  expect(team.read('desks/a/HANDOFF.md')).toContain('Priced it');
  expect(team.requests).toHaveLength(3);
});

test('a rule given with a finish that is refused reaches the handoff', async () => {
  const requests = await requestsFor(
    finish({ id: 't2', prohibitions: ['Never promise free parts'] }),
    call('Read', { file_path: 'desks/a/HANDOFF.md' }),
    finish(),
  );
  expect(requests[2]!.calls).toMatchObject([
    { isError: true },
    { text: expect.stringContaining('Never promise free parts') },
  ]);
});

test('a desk that leaves its ticket unfinished is not told that the work is over', async () => {
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a') },
    trust: ['--edits'],
    script: ({ calls, prompt }) => {
      if (prompt.includes('is not finished')) return finish();
      return calls.length > 0 ? 'Written.' : call('Write', { file_path: 'a.md', content: 'x' });
    },
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  await untilResting(team, 'a');
  expect(team.requests.at(-1)!.everything).not.toContain('The work above is over');
  expect(team.requests).toHaveLength(3);
});

test('a desk that does a ticket anew is shown the steps that it left, and can drop them', async () => {
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a') },
    script: ({ calls, prompt }) => {
      const left = /no longer holds: (\w+)/.exec(prompt)?.[1];
      if (left && calls.length === 0) return update(left, { status: 'dropped', reason: 'Bolt' });
      const supplier = prompt.includes('Take Bolt') ? 'Bolt' : 'Acme';
      return finish({ nextSteps: [{ title: `Order from ${supplier}` }] });
    },
  });
  const tasks = async () =>
    (await team.desks('queue', 'list'))
      .filter(({ owner, status }) => owner === 'user' && status === 'open')
      .map(({ title }) => title);
  await team.desks('up');
  await expect.poll(tasks).toEqual(['Order from Acme']);
  await untilResting(team, 'a');
  await team.desks('queue', 'amend', 't1', 'Take Bolt');
  await team.desks('queue', 'move', 't1', 'open');
  await expect.poll(tasks).toEqual(['Order from Bolt']);
});

const priced = finish({ summary: 'Priced at $9', done: ['Priced at $9'] });

test.each([
  ['stands', undefined],
  ['does not stand after an amendment', 'Make it $8'],
])('what was said with a finish that failed %s', async (_, amendment) => {
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a\ncheck: test -f a.md\nby: user') },
    trust: ['--autonomous'],
    script: async () => {
      if (team.requests.length === 1) return priced;
      if (team.requests.length === 2) {
        team.write({ 'a.md': 'x' });
        if (amendment) await team.desks('queue', 'amend', 't1', amendment);
      }
      return (await statusOf(team, 't1')) === 'done' ? 'Done.' : finish();
    },
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');
  await untilResting(team, 'a');
  const { summary } = await team.desks('queue', 'show', 't1');
  expect(summary).toBe(amendment ? undefined : 'Priced at $9');
  const handoff = 'desks/a/HANDOFF.md';
  expect(team.has(handoff) && team.read(handoff).includes('$9')).toBe(!amendment);
});

test('work that its check has blocked is not remembered as done', async () => {
  const tried = finish({ done: ['Priced it'], lessons: ['Quotes are in won'] });
  await using team = await openTeam({
    files: { ...agent('a'), ...ticket('t1', 'owner: a\ncheck: test -f a.md\nby: user') },
    trust: ['--autonomous'],
    script: ({ calls }) => (calls.length < 3 ? tried : 'Stopped.'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('blocked');
  await untilResting(team, 'a');
  expect(team.read('desks/a/HANDOFF.md')).not.toContain('Priced it');
});

test('neither routing a ticket nor blocking it takes a further call', async () => {
  await using team = await openTeam({
    files: {
      ...agent('a'),
      ...agent('chief', 'desk:\n  role: chief'),
      ...ticket('t1', 'by: user'),
    },
    script: ({ desk, calls }) => {
      if (calls.length > 0) return 'Done.';
      return update('t1', desk === 'a' ? { status: 'blocked', reason: 'Which?' } : { owner: 'a' });
    },
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('blocked');
  await untilResting(team, 'a');
  await untilResting(team, 'chief');
  expect(team.requests.map(({ desk }) => desk)).toEqual(['chief', 'a']);
});
