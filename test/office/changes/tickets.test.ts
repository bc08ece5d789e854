import { expect, test } from 'vitest';
import type { Change } from '../../../src/features/changes';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { allowBash, trust } from './team';

test("a ticket's change holds its files alone, and Ask for Changes reopens it in its conversation", async () => {
  await using team = await openTeam({
    files: { ...agent('content'), ...allowBash },
    trust,
    script({ prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      const command = `echo ${prompt.includes('Make it shorter') ? 'Short' : 'Long'} > post.md`;
      const steps = [
        call('Bash', { command }),
        call('mcp__desks__finish_ticket', { id, evidence: 'Written' }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });
  const { id } = await team.desks('queue', 'add', 'Write the post', '--owner', 'content');
  const status = async () => (await team.desks('queue', 'list'))[0].status;
  await team.desks('up');
  await expect.poll(status).toBe('done');
  const [first] = await team.desks('changes', id);
  expect(first).toMatchObject({
    desk: 'content',
    ticket: id,
    files: [{ path: 'post.md', change: 'added' }],
  });

  await team.desks('revise', first.id, 'Make it shorter');
  await expect
    .poll(async () => [team.read('post.md'), await status()])
    .toEqual(['Short\n', 'done']);
  expect(await team.desks('changes', id)).toMatchObject([
    { conversation: first.conversation, files: [{ path: 'post.md', change: 'edited' }] },
    { id: first.id },
  ]);

  const [revision] = await team.desks('changes', id);
  const undo = await team.desks('undo', revision.id);
  await team.desks('undo', first.id);
  expect(await team.desks('undo', undo.id)).toMatchObject({ conflicts: [] });
  expect(team.read('post.md')).toBe('Short\n');
  expect((await team.desks('changes', id)).some((one: Change) => one.undoneBy)).toBe(false);
});

/** Desks that write their name and finish, once `mayFinish` has settled. */
const openWriters = (mayFinish?: Promise<unknown>) =>
  openTeam({
    files: { ...agent('chief'), ...agent('content'), ...agent('growth'), ...allowBash },
    trust,
    async script({ desk, prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      if (calls.length > 0) await mayFinish;
      const steps = [
        call('Bash', { command: `echo ${desk} > post.md` }),
        call('mcp__desks__finish_ticket', { id, evidence: 'Written' }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });

test.each([
  { heir: 'growth', reader: 'growth' },
  { heir: undefined, reader: 'chief' },
])(
  'Ask for Changes on the ticket of a desk that left reaches $reader',
  async ({ heir, reader }) => {
    await using team = await openWriters();
    const { id } = await team.desks('queue', 'add', 'Write the post', '--owner', 'content');
    await team.desks('up');
    await expect.poll(() => team.desks('queue', 'show', id)).toMatchObject({ status: 'done' });
    await team.desks('remove', 'content');
    if (heir) await team.desks('move-desk', 'content', heir);

    await team.desks('revise', (await team.desks('changes', id))[0].id, 'Make it shorter');
    await expect
      .poll(() => team.requests.at(-1))
      .toMatchObject({ desk: reader, prompt: expect.stringContaining('Write the post') });
    if (heir) expect(team.requests.at(-1)!.prompt).toContain('post.md: Make it shorter');
  },
);

test('Ask for Changes on a paused ticket waits for Resume', async () => {
  const resumed = latch();
  await using team = await openWriters(resumed.opened);
  const { id } = await team.desks('queue', 'add', 'Write the post', '--owner', 'content');
  await team.desks('up');
  await expect.poll(() => team.desks('changes', id)).toHaveLength(1);
  await team.desks('queue', 'pause', id);

  await team.desks('revise', (await team.desks('changes', id))[0].id, 'Make it shorter');
  const [{ file }] = await team.desks('queue', 'list');
  expect(team.read(file)).toMatch(/paused: true[^]*Asked for changes to post.md: Make it shorter/);
  resumed.open();
  await team.desks('queue', 'resume', id);
  await expect.poll(() => team.requests.at(-1)?.everything).toContain('Make it shorter');
});

test("what a ticket's check does is in its change", async () => {
  await using team = await openTeam({
    files: {
      ...agent('content'),
      ...allowBash,
      'draft.md': 'Only copy',
      'check.sh': 'rm draft.md',
    },
    trust,
    script({ prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      return id && !calls[0]
        ? call('mcp__desks__finish_ticket', { id, evidence: 'Done' })
        : 'Done.';
    },
  });
  const { id } = await team.desks(
    'queue',
    'add',
    'Tidy',
    '--owner',
    'content',
    '--check',
    'sh check.sh',
  );
  await team.desks('up');
  await expect.poll(async () => (await team.desks('queue', 'list'))[0].status).toBe('done');
  team.write({ 'mine.md': 'Written after the check' });
  await team.desks('undo', (await team.desks('changes', id))[0].id);
  expect([team.read('draft.md'), team.has('mine.md')]).toEqual(['Only copy', true]);
});

test('a check that passed does not speak for files that were undone', async () => {
  await using team = await openTeam({
    files: { ...agent('content'), ...allowBash },
    trust,
    script({ prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      const steps = [
        call('Write', { file_path: 'post.md', content: 'Linen' }),
        call('mcp__desks__finish_ticket', { id, evidence: 'Written' }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });
  const terms = ['--owner', 'content', '--check', 'test -s post.md'];
  const { id } = await team.desks('queue', 'add', 'Write the post', ...terms);
  const proof = async () => (await team.desks('queue', 'show', id)).proof;
  await team.desks('up');
  await expect.poll(proof).toBe('verified');

  const undo = await team.desks('undo', (await team.desks('changes', id))[0].id);
  expect(await proof()).toBe('undone');
  for (const text of [(await team.run(['status'])).stdout, (await team.desks('report')).text]) {
    expect(text).toContain('unverified after an undo');
    expect(text).not.toContain('check passed');
  }
  await team.desks('undo', undo.id);
  expect(await proof()).toBe('verified');
});

test('whoever hears of a ticket with no check hears that it was undone', async () => {
  const undone = latch();
  await using team = await openTeam({
    files: { ...agent('content'), ...agent('growth') },
    trust,
    async script({ desk, prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      if (desk === 'growth') await undone.opened;
      const steps = [
        call('Write', { file_path: `${desk}.md`, content: 'Linen' }),
        call('mcp__desks__finish_ticket', { id, evidence: 'Chose the linen mill' }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });
  const { id } = await team.desks('queue', 'add', 'Choose a linen mill', '--owner', 'content');
  const follow = (title: string) =>
    team.desks('queue', 'add', title, '--owner', 'growth', '--blocked-by', id);
  const told = (title: string) => team.requests.findLast(({ prompt }) => prompt.includes(title));
  await follow('Write the flyer');
  await team.desks('up');
  await expect.poll(() => told('Write the flyer')).toBeDefined();

  const undo = await team.desks('undo', (await team.desks('changes', id))[0].id);
  undone.open();
  await expect.poll(() => told('Write the flyer')?.everything).toContain(`undone work of ${id}`);
  await follow('Write the advert');
  await expect.poll(() => told('Write the advert')?.prompt).toContain('content.md (undone)');
  const status = 'done, but the user has since undone work of it';
  expect(told('Write the advert')?.prompt).toContain(`${id} [${status}`);
  expect((await team.run(['recall', 'growth', 'linen mill'])).stdout).toContain(status);
  expect((await team.run(['status'])).stdout).toContain('unverified after an undo');

  await team.desks('undo', undo.id);
  expect((await team.run(['status'])).stdout).not.toContain('after an undo');
});

test('a ticket that is reminded, paused and resumed has one change, which one undo takes back', async () => {
  await using team = await openTeam({
    files: agent('content'),
    trust,
    script({ prompt, calls }) {
      const [, id] = /id "(.+?)"/.exec(prompt) ?? [];
      const write = (file_path: string) => call('Write', { file_path, content: 'Roses' });
      const finish = call('mcp__desks__finish_ticket', { id, evidence: 'Written' });
      if (prompt.includes('begun before')) return [write('c.md'), finish][calls.length] ?? 'Done.';
      if (prompt.includes('not finished')) return calls[0] ? new Promise(() => {}) : write('b.md');
      return id && !calls[0] ? write('a.md') : 'So far.';
    },
  });
  const { id } = await team.desks('queue', 'add', 'Write the cards', '--owner', 'content');
  const ticket = () => team.desks('queue', 'show', id);
  await team.desks('up');
  await expect.poll(() => team.has('b.md')).toBe(true);
  await team.desks('queue', 'pause', id);
  await expect.poll(async () => (await team.desks('status')).working).toEqual([]);
  await team.desks('queue', 'resume', id);
  await expect.poll(ticket).toMatchObject({ status: 'done' });

  const changes = await team.desks('changes', id);
  expect(changes).toMatchObject([
    { files: [{ path: 'a.md' }, { path: 'b.md' }, { path: 'c.md' }] },
  ]);
  await team.desks('undo', changes[0].id);
  expect(['a.md', 'b.md', 'c.md'].filter((file) => team.has(file))).toEqual([]);
});
