import { expect, test } from 'vitest';
import { call } from '../../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import {
  addedIn,
  add,
  finish,
  hearings,
  isHearing,
  needsOf,
  openings,
  statusOf,
  ticket,
  ticketOf,
  untilResting,
  update,
} from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer'), ...agent('legal') };

/** The chief's first turn: a goal, and a child for each desk. */
function plan(request: ModelRequest) {
  if (!request.prompt.includes('Launch it.')) return 'Done.';
  const [goal, draft] = addedIn(request);
  return [
    add('Launch the apron', { owner: 'chief', due: '2099-03-01', body: 'Budget: $900.' }),
    add('Draft it', { owner: 'writer', parent: goal }),
    add('Clear it', { owner: 'legal', parent: goal, blockedBy: [draft] }),
    'I will tell you when it is ready.',
  ][request.calls.length]!;
}

const titled = async (team: Awaited<ReturnType<typeof openTeam>>, title: string) =>
  (await team.desks('queue', 'list')).find((row: { title: string }) => row.title === title);

test('the chief hears once how a goal went, in the conversation that made it, and closes it', async () => {
  await using team = await openTeam({
    files: desks,
    trust: ['--edits'],
    script: (request) => {
      const { calls, prompt } = request;
      if (isHearing(request)) {
        const id = /close the goal "(.+?)"/.exec(prompt)![1];
        const report = { id, evidence: 'Both are done.', summary: 'It is ready.' };
        return calls.length === 0 ? call('mcp__desks__finish_ticket', report) : 'It is ready.';
      }
      const id = ticketOf(request);
      if (!id) return plan(request);
      if (prompt.includes('] Clear it')) return calls.length === 0 ? finish(id) : 'Done.';
      const nextSteps = [{ title: 'Order the linen', due: '2099/2/15' }];
      return [
        call('Write', { file_path: 'draft.md', content: 'Linen.' }),
        call('mcp__desks__finish_ticket', {
          id,
          evidence: 'I read it twice.',
          summary: 'It is short.',
          nextSteps,
        }),
        'Done.',
      ][calls.length]!;
    },
  });
  await team.desks('up');
  await team.desks('ask', 'chief', 'Launch it.');
  await expect
    .poll(() => titled(team, 'Launch the apron'))
    .toMatchObject({
      status: 'done',
      summary: 'It is ready.',
      due: '2099-03-01',
      progress: { done: 2, total: 2 },
    });
  await untilResting(team, 'chief');

  const [heard, ...again] = hearings(team.requests);
  expect(again).toEqual([]);
  expect(heard!.everything).toContain('Launch it.');
  for (const fact of [
    'Outcome: It is short.',
    'Evidence: I read it twice.',
    'Files: draft.md',
    'Clear it',
  ]) {
    expect(heard!.prompt).toContain(fact);
  }
  expect(heard!.prompt).toMatch(/The user already has .*Order the linen/);
  const [, clearing, ...others] = openings(team.requests);
  expect(others).toEqual([]);
  for (const fact of [
    'Launch the apron (due 2099-03-01)',
    'Budget: $900.',
    'It is short.',
    'Files: draft.md',
  ]) {
    expect(clearing!.prompt).toContain(fact);
  }
  const step = await titled(team, 'Order the linen');
  expect(step).toMatchObject({ owner: 'user', status: 'open', due: '2099-02-15' });
  expect(step.block).toBeUndefined();
});

test('a goal that the chief leaves open goes to the user, with no further call', async () => {
  await using team = await openTeam({
    files: desks,
    script: (request) => {
      if (isHearing(request)) return 'All went well.';
      const id = ticketOf(request);
      if (!id) return plan(request);
      return request.calls.length === 0 ? finish(id) : 'Done.';
    },
  });
  await team.desks('up');
  await team.desks('ask', 'chief', 'Launch it.');
  await expect
    .poll(() => needsOf(team))
    .toMatchObject([
      { title: '"Launch the apron" is ready for your review.', action: 'All went well.' },
    ]);
  expect([hearings(team.requests).length, openings(team.requests).length]).toEqual([1, 2]);
});

test('with no parent, the chief hears once that one is stuck, and once more when a reply has let it end', async () => {
  await using team = await openTeam({
    files: desks,
    script: (request) => {
      const { calls, prompt } = request;
      if (isHearing(request)) return 'Noted.';
      const id = ticketOf(request);
      const plan = [add('Draft it', { owner: 'writer' }), add('Clear it', { owner: 'legal' })];
      if (prompt.includes('Launch it.')) return plan[calls.length] ?? 'On it.';
      if (!id || calls.length > 0) return 'Done.';
      const isStuck = prompt.includes('] Clear it') && !prompt.includes('Use Korean law.');
      return isStuck ? update(id, { status: 'blocked', reason: 'Which law?' }) : finish(id);
    },
  });
  await team.desks('up');
  await team.desks('ask', 'chief', 'Launch it.');
  await expect.poll(() => hearings(team.requests)).toHaveLength(1);
  await expect.poll(() => titled(team, 'Draft it')).toMatchObject({ status: 'done' });
  expect(hearings(team.requests)[0]!.prompt).toContain('Which law?');

  const [need] = await team.desks('gate', 'list');
  expect(need).toMatchObject({ desk: 'legal', input: { reason: 'Which law?' } });
  await team.desks('gate', 'approve', need.id, '--answer', 'Use Korean law.');
  await expect.poll(() => hearings(team.requests)).toHaveLength(2);
  const told = hearings(team.requests)
    .map(({ prompt }) => prompt)
    .join('\n');
  expect(told.match(/\[done, \w+\] .+/g)?.sort()).toEqual([
    '[done, legal] Clear it',
    '[done, writer] Draft it',
  ]);
  expect(await team.desks('gate', 'list')).toEqual([]);
});

test('a desk that hands out parts of its ticket waits for them, and is resumed once with their outcomes', async () => {
  await using team = await openTeam({
    files: { ...desks, ...ticket('g', 'owner: chief') },
    script: (request) => {
      const { calls, prompt } = request;
      const id = ticketOf(request)!;
      if (id !== 'g' || prompt.includes('I looked.'))
        return calls.length === 0 ? finish(id) : 'Done.';
      const after = add('Celebrate', { owner: 'legal', blockedBy: ['g'] });
      return [add('Draft it', { owner: 'writer' }), after, 'Waiting.'][calls.length]!;
    },
  });
  await team.desks('up');
  await expect.poll(() => titled(team, 'Celebrate')).toMatchObject({ status: 'done' });
  const own = openings(team.requests).filter((request) => ticketOf(request) === 'g');
  expect(own).toHaveLength(2);
  expect(own[1]!.prompt).toContain('] Draft it');
  expect(hearings(team.requests).filter(({ prompt }) => prompt.includes('Draft it'))).toEqual([]);
});

test('what ends while no office runs is heard once, even if the office is killed as it is heard', async () => {
  const never = latch().opened.then(() => 'Never said.');
  await using team = await openTeam({
    files: desks,
    script: async (request) => {
      if (request.prompt.includes('You were interrupted while acting')) return 'It is ready.';
      if (isHearing(request)) return never;
      if (ticketOf(request)) return never;
      return request.calls.length === 0 && request.prompt.includes('Launch it.')
        ? add('Draft it', { owner: 'writer' })
        : 'On it.';
    },
  });
  await team.desks('up');
  await team.desks('ask', 'chief', 'Launch it.');
  await expect.poll(() => openings(team.requests)).toHaveLength(1);
  await team.crash();
  await team.desks('queue', 'move', (await titled(team, 'Draft it')).id, 'done');

  await team.desks('up');
  await expect.poll(() => hearings(team.requests)).toHaveLength(1);
  await team.crash();
  await team.desks('up');
  await expect
    .poll(() => team.requests.at(-1)!.prompt)
    .toContain('You were interrupted while acting');
  await untilResting(team, 'chief');

  const { length } = team.requests;
  await team.desks('down');
  await team.desks('up');
  await team.desks('ask', 'chief', 'Anything new?');
  expect(team.requests[length]!.prompt).toContain('Anything new?');
  expect(hearings(team.requests)).toHaveLength(1);
});

test('a desk cannot close a goal whose parts are open', async () => {
  await using team = await openTeam({
    files: { ...desks, ...ticket('g', 'owner: chief'), ...ticket('a', 'owner: writer\nparent: g') },
    script: ({ calls }) => (calls.length === 0 ? finish('g') : calls[0]!.text),
  });
  expect((await team.desks('ask', 'chief', 'Close it.')).answer).toContain(
    'these parts of it are open',
  );
  expect(await statusOf(team, 'g')).toBe('open');
});

test('lateness is told once, also across a restart, and the notice leaves with it', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket('a', 'owner: user\ndue: 2020-02-15'),
      ...ticket('b', 'owner: user\ndue: 2020-03-01'),
    },
  });
  await team.desks('up');
  await expect.poll(() => needsOf(team)).toHaveLength(2);
  const dismissed = (await needsOf(team)).find(
    ({ title }) => title === '"Ticket a" was due on 2020-02-15.',
  );
  await team.desks('gate', 'deny', dismissed!.id);
  await team.desks('down');
  await team.desks('up');
  expect(await needsOf(team)).toHaveLength(1);
  await team.desks('queue', 'update', 'b', '--due', '2099-01-01');
  await expect.poll(() => needsOf(team)).toEqual([]);
});
