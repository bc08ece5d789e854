import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const titles = async (team) =>
  (await team.desks('gate', 'list', '--notices')).map(({ title }) => title);

test('two messages that fail for one reason are two notices, and Retry takes away its own', async () => {
  let isBroken = true;
  await using team = await openTeam({
    files: agent('a'),
    script: () => (isBroken ? { status: 400, message: 'bad request' } : undefined),
  });
  const first = await team.desks('send', 'a', 'Order linen?');
  await team.desks('send', 'a', 'Order thread?');
  const notices = () => team.desks('gate', 'list', '--notices');
  await expect
    .poll(notices)
    .toMatchObject([{ action: 'Order linen?' }, { action: 'Order thread?' }]);

  await team.crash();
  isBroken = false;
  await team.desks('retry', first.id);

  expect(await notices()).toMatchObject([{ action: 'Order thread?' }]);
});

test('a told notice stands once for its key, and outlasts the office until it is withdrawn', async () => {
  await using team = await openTeam();
  const jobs = (await team.office()).needs.notices('job');
  jobs.tell({ key: 'digest', desk: '', title: 'Timed out' });
  jobs.tell({ key: 'digest', desk: '', title: 'Over budget' });
  jobs.tell({ key: 'backup', desk: '', title: 'Over budget' });
  await team.close();
  expect(await titles(team)).toEqual(['Over budget', 'Over budget']);

  const { needs } = await team.office();
  needs.notices('other').withdraw('backup');
  needs.notices('job').withdraw((name) => name !== 'backup');

  expect(await titles(team)).toEqual(['Over budget']);
});

test('a shown notice keeps its id as its words change, and stays dismissed until its cause returns', async () => {
  await using team = await openTeam();
  const { needs } = await team.office();
  const announced: string[] = [];
  needs.on('added', ({ title }) => announced.push(title));
  const show = (...said: string[]) =>
    needs.notices('test').show(said.map((title) => ({ key: 'k', desk: '', title })));

  show('One');
  const { id } = needs.list()[0]!;
  show('Two');
  expect(needs.list()).toMatchObject([{ id, title: 'Two' }]);
  await team.desks('gate', 'deny', id);
  show('Three');
  expect(needs.list()).toEqual([]);
  show();
  show('Four');

  expect(announced).toEqual(['One', 'Four']);
});

test('a choice acts once; if it fails, the user is told why and can choose again', async () => {
  await using team = await openTeam();
  const { needs } = await team.office();
  let tries = 0;
  const act = () => (++tries === 1 ? Promise.reject(new Error('No room')) : undefined);
  const choices = [{ id: 'go', label: 'Go', approves: true, act }];
  needs.notices('test').show([{ key: 'k', desk: '', title: 'Go?', choices }]);
  const { id } = needs.list()[0]!;

  await team.desks('gate', 'approve', id);
  expect(await titles(team)).toEqual(['Go?', 'No room']);
  await team.desks('gate', 'approve', id);

  expect(await team.run(['gate', 'approve', id])).toMatchObject({ code: 2 });
  expect(tries).toBe(2);
});

const longHandoff = `# Handoff\n\n## Done\n${'- Counted the linen once more.\n'.repeat(1500)}`;

test.each([
  ['is shortened by hand', { 'desks/b/HANDOFF.md': '# Handoff\n' }],
  ['gets a larger budget', { '.claude/desks.json': '{"handoff": {"budget": 100000}}' }],
  ['loses its desk', { '.claude/agents/b.md': 'Notes.' }],
])('"Distill it?" goes when the handoff %s', async (_, change) => {
  await using team = await openTeam({
    files: { ...agent('a'), ...agent('b'), 'desks/b/HANDOFF.md': longHandoff },
  });
  const asked = async () => (await titles(team)).filter((title) => title.includes('Distill it?'));
  await team.desks('ask', 'b', 'Hello?');
  await expect.poll(asked).toHaveLength(1);

  team.write(change);

  await expect.poll(asked).toEqual([]);
});

test.each([
  ['merge conflict', 'desks/a/HANDOFF.md', '', '<<<<<<< a\n- One\n=======\n- Two\n>>>>>>> b\n'],
  ['no single file', 'notes.md', '@notes.md', undefined],
])(
  'the notice of "%s" goes once that is mended, also with no office',
  async (words, file, body, text) => {
    await using team = await openTeam({
      files: { ...agent('a', '', `Work.\n${body}`), ...(text && { [file]: text }) },
    });
    await team.desks('ask', 'a', 'Hello?');
    await team.close();
    expect(await titles(team)).toEqual([expect.stringContaining(words)]);
    await team.close();

    team.write({ [file]: '- One\n' });

    expect(await titles(team)).toEqual([]);
  },
);

test('the notice of a merge conflict goes as soon as the file is saved', async () => {
  const file = 'desks/a/HANDOFF.md';
  await using team = await openTeam({
    files: { ...agent('a'), [file]: '<<<<<<< a\n- One\n=======\n- Two\n>>>>>>> b\n' },
  });
  await team.desks('ask', 'a', 'Hello?');
  expect(await titles(team)).toHaveLength(1);

  team.write({ [file]: '- One\n' });

  await expect.poll(() => titles(team)).toEqual([]);
});
