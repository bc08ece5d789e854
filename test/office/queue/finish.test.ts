import { expect, test } from 'vitest';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { inParallel } from '../../support/habits';
import { statusOf, ticket, untilResting } from '../../support/queue';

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
