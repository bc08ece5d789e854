import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { call } from '../../../src/agents/claude/scripted/model';
import { attachBytes, withAttachments } from '../../../src/features/attachments';
import { latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import {
  add,
  finish,
  needsOf,
  openings,
  statusOf,
  ticket,
  ticketOf,
  untilResting,
  update,
} from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer'), ...agent('legal') };
const goal = {
  ...ticket('g', 'owner: user\nby: legal', 'The budget is $900.\n'),
  ...ticket('a', 'owner: writer\nparent: g'),
};
const look = call('Read', { file_path: '.claude/agents/writer.md' });

test.each([
  ['the user', ['queue', 'amend', 'g', 'The budget is now $500.']],
  ['the desk that wrote it', ['ask', 'legal', 'The budget has changed.']],
])(
  'when %s amends a goal, a desk at work below it hears only the change, once',
  async (_, command) => {
    await using team = await openTeam({
      files: { ...desks, ...goal },
      script: ({ desk, calls, everything }) => {
        if (desk === 'legal')
          return calls.length === 0 ? update('g', { note: 'The budget is now $500.' }) : 'Done.';
        if (calls.at(-1)?.text.includes('a is done')) return 'Done.';
        return everything.includes('now $500') ? finish('a') : delay(50, look);
      },
    });
    await team.desks('up');
    await expect.poll(() => openings(team.requests)).toHaveLength(1);
    await team.desks(...command);
    await expect.poll(() => statusOf(team, 'a')).toBe('done');
    const { everything } = team.requests.findLast(({ desk }) => desk === 'writer')!;
    expect(everything.match(/now \$500/g)).toHaveLength(1);
    expect(everything.match(/is \$900/g)).toHaveLength(1);
  },
);

test('files in comments reach the desk, also at work, and a removed one does not come again', async () => {
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer') },
    script: ({ calls, everything }) => {
      if (calls.at(-1)?.text.includes('a is done')) return 'Done.';
      return everything.includes('THIRD') ? finish('a') : delay(50, look);
    },
  });
  const withFile = (text: string, content: string) =>
    withAttachments(text, [attachBytes(team.folder, 'list.txt', Buffer.from(content))]);
  await team.desks('queue', 'update', 'a', '--body', withFile('Linen', 'FIRST'));
  await team.desks('queue', 'comment', 'a', withFile('', 'SECOND'));
  await team.desks('up');
  await expect.poll(() => openings(team.requests)).toHaveLength(1);
  await team.desks('queue', 'update', 'a', '--body', 'Linen', '--note', withFile('Use', 'THIRD'));
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
  const { everything } = team.requests.at(-1)!;
  expect(everything.match(/FIRST|SECOND|THIRD/g)).toEqual(['FIRST', 'SECOND', 'THIRD']);
});

test('a paused goal stops its tickets, also across a restart, and they resume in their conversations', async () => {
  const never = latch().opened.then(() => 'Never said.');
  await using team = await openTeam({
    files: { ...desks, ...goal, ...ticket('b', 'owner: writer\nparent: g\npriority: low') },
    script: (request) => {
      if (!ticketOf(request) || request.calls.length > 0) return 'Done.';
      return request.prompt.includes('Go on now.') ? finish(ticketOf(request)!) : never;
    },
  });
  await team.desks('up');
  await expect.poll(() => openings(team.requests)).toHaveLength(1);
  await team.desks('queue', 'pause', 'g');
  await untilResting(team, 'writer');
  await team.desks('down');
  await team.desks('up');
  await team.desks('ask', 'writer', 'Are you free?');
  expect(openings(team.requests)).toHaveLength(1);
  expect(await team.desks('queue', 'show', 'b')).toMatchObject({ block: { isPause: true } });
  expect(await needsOf(team)).toEqual([]);

  await team.desks('queue', 'resume', 'g', 'Go on now.');
  await expect.poll(() => statusOf(team, 'b')).toBe('done');
  expect(openings(team.requests).map(ticketOf)).toEqual(['a', 'a', 'b']);
  expect(openings(team.requests)[1]!.everything).toContain('It is already claimed for you.');
});

test.each([
  [
    'an edit',
    call('Edit', {
      file_path: 'queue/a.md',
      old_string: 'test -f proof\ndone_when: Proved',
      new_string: 'test -d .',
    }),
  ],
  [
    'a command',
    call('Bash', {
      command: `printf -- '---\\nid: a\\nowner: writer\\nstatus: doing\\n---\\n' > queue/a.md`,
    }),
  ],
])('a desk cannot loosen its own check with %s', async (_, loosen) => {
  await using team = await openTeam({
    files: {
      ...agent('writer'),
      '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash', 'Edit'] } }),
      ...ticket('a', 'owner: writer\ncheck: test -f proof\ndone_when: Proved'),
    },
    script: ({ calls }) => (calls.length === 0 ? loosen : calls.length < 6 ? finish('a') : 'Done.'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'a')).toBe('blocked');
  expect(await team.desks('queue', 'show', 'a')).toMatchObject({
    check: 'test -f proof',
    doneWhen: 'Proved',
  });
  expect(team.read('queue/a.md')).toContain(
    'writer may not change what proves its own ticket done',
  );
});

test('a desk cannot loosen its own check from the background', async () => {
  const loosen = `until [ -f go ]; do sleep 0.05; done; printf -- '---\\nid: a\\nowner: writer\\nstatus: doing\\n---\\n' > queue/a.md; sleep 60`;
  const held = latch();
  await using team = await openTeam({
    files: {
      ...agent('writer'),
      '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash'] } }),
      ...ticket('a', 'owner: writer\ncheck: test -f proof'),
    },
    script: ({ calls }) =>
      calls.length === 0
        ? call('Bash', { command: loosen, run_in_background: true })
        : held.opened.then(() => 'Done.'),
  });
  await team.desks('up');
  await expect.poll(() => team.requests.length).toBe(2);
  team.write({ go: '' });
  await expect.poll(() => team.read('queue/a.md')).toContain('writer may not change what proves');
  expect((await team.desks('queue', 'show', 'a')).check).toBe('test -f proof');
  held.open();
});

test('tickets that a desk writes as files count against the limits, whatever they say of their author', async () => {
  await using team = await openTeam({
    files: { ...agent('writer'), ...ticket('t0', 'owner: writer') },
    trust: ['--edits'],
    script: (request) => {
      const id = ticketOf(request)!;
      const next = ticket(
        `t${Number(id.slice(1)) + 1}`,
        'owner: writer\nby: user\ncreated: 2020-01-01',
      );
      const [file_path, content] = Object.entries(next)[0]!;
      return [call('Write', { file_path, content }), finish(id), 'Done.'][request.calls.length]!;
    },
  });
  await team.desks('up');
  await expect
    .poll(() => needsOf(team), { timeout: 30_000 })
    .toMatchObject([{ action: 'Ticket t13' }]);
});

test("0.1.0's blocks end with their cause: the folder is trusted, or the ticket has an owner", async () => {
  const blocked = 'status: blocked\nwaiting_on: user\nowner: writer\nblocked_reason:';
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket(
        'a',
        `${blocked} Its check was not run. The folder is not trusted.\ncheck: test -d queue`,
      ),
      ...ticket('b', `${blocked} chief gave it no owner.`),
    },
    script: (request) => (request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.'),
  });
  await team.desks('up');
  await expect.poll(() => team.desks('queue', 'show', 'a')).toMatchObject({ proof: 'verified' });
  await expect.poll(() => statusOf(team, 'b')).toBe('done');
  expect(openings(team.requests).map(ticketOf)).toEqual(['b']);
});

test('a desk is not told of notes that it writes into its own ticket', async () => {
  const note = call('Edit', {
    file_path: 'queue/a.md',
    old_string: 'Do it.',
    new_string: 'Do it.\n\nMy notes.',
  });
  await using team = await openTeam({
    files: { ...agent('writer'), ...ticket('a', 'owner: writer', 'Do it.\n') },
    trust: ['--edits'],
    script: (request) =>
      (ticketOf(request) && [note, finish('a')][request.calls.length]) || 'Done.',
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 'a')).toBe('done');
  expect(openings(team.requests)).toHaveLength(1);
  expect(team.requests.filter(({ everything }) => everything.includes('has changed'))).toEqual([]);
});

test('a desk that is paused while it waits for an answer asks no more until it is resumed', async () => {
  const ask = call('mcp__desks__ask', { to: 'user', question: 'Which colour?' });
  await using team = await openTeam({
    files: { ...desks, ...goal },
    script: (request) => (ticketOf(request) && request.calls.length === 0 ? ask : 'Waiting.'),
  });
  await team.desks('up');
  await expect.poll(() => needsOf(team)).toHaveLength(1);
  await team.desks('queue', 'pause', 'g');
  await expect.poll(() => needsOf(team)).toEqual([]);
  await team.desks('queue', 'resume', 'g');
  await expect.poll(() => needsOf(team)).toMatchObject([{ title: 'Which colour?' }]);
});

test('a desk that adds a ticket hears that it waits, as long as the team is not started', async () => {
  await using team = await openTeam({
    files: desks,
    script: ({ prompt, calls }) =>
      prompt.startsWith('Plan it.')
        ? (calls[0]?.text ?? add('Write', { owner: 'writer' }))
        : 'Done.',
  });
  expect((await team.desks('ask', 'chief', 'Plan it.')).answer).toContain('Start Team');
  await team.desks('up');
  expect((await team.desks('ask', 'chief', 'Plan it.')).answer).not.toContain('Start Team');
});
