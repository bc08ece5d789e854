import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { changesIn, type Change } from '../../../src/features/changes';
import { call, openTeam } from '../../support/fake/office';
import { allowBash, script, trust } from './team';
import { agent, scratchFolder } from '../../support/folder';

const files = {
  ...agent('sales'),
  ...agent('finance'),
  ...allowBash,
  'customers.csv': 'Kim\n',
  '.env': 'KEY=1\n',
  '.env.example': 'KEY=\n',
};

test('what a command and a file tool did is listed and undone, and the desk is told for free', async () => {
  const steps = [
    call('Bash', { command: 'rm customers.csv; cp .env.example .env' }),
    call('Write', { file_path: 'notes/a.md', content: 'A' }),
  ];
  await using team = await openTeam({
    files,
    trust,
    script: ({ calls, prompt }) => (prompt.includes('Tidy') && steps[calls.length]) || 'Done.',
  });
  await team.desks('ask', 'sales', 'Tidy up');
  const changes = await team.desks('changes');
  expect(changes).toMatchObject([{ desk: 'sales', ticket: null }]);
  expect(changes[0].files).toEqual([
    { path: '.env', change: 'edited' },
    { path: 'customers.csv', change: 'removed' },
    { path: 'notes/a.md', change: 'added' },
  ]);
  expect([await team.desks('changes', 'Sales'), await team.desks('changes', 'finance')]).toEqual([
    changes,
    [],
  ]);

  const calls = team.requests.length;
  expect(await team.desks('undo', changes[0].id)).toMatchObject({
    restored: ['.env', 'customers.csv', 'notes/a.md'],
    conflicts: [],
  });
  expect([team.read('.env'), team.read('customers.csv'), team.has('notes')]).toEqual([
    'KEY=1\n',
    'Kim\n',
    false,
  ]);
  expect(team.requests.length).toBe(calls);

  await team.close();
  await team.desks('ask', 'sales', 'Anything new?');
  expect(team.requests.at(-1)!.everything).toMatch(/undone your changes to .*customers\.csv/);
});

test('a conflict is exit 1, and an unknown change or a desk as the caller is refused', async () => {
  await using team = await openTeam({ files, trust, script });
  await team.desks('ask', 'sales', 'run: echo Lee > customers.csv');
  const [{ id }] = await team.desks('changes');
  team.write({ 'customers.csv': 'Park\n' });
  const asDesk = { env: { DESKS_DESK: 'sales' } };
  expect((await team.run(['undo', id], asDesk)).stderr).toContain('Only the user');
  expect(await team.run(['undo', '../nope'])).toMatchObject({ code: 2 });
  expect(await team.run(['undo', id])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`The earlier version is in customers.before-${id}.csv`),
  });
});

test("an edit made while a permission prompt waits is the user's, and has a copy before the call runs", async () => {
  await using team = await openTeam({
    files: { ...files, '.claude/settings.json': '{}' },
    trust,
    script,
  });
  const asked = team.desks(
    'ask',
    'sales',
    'run: node -e "fs.rmSync(`customers.csv`)"'.replaceAll('`', "'"),
  );
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
  team.write({ 'customers.csv': 'Kim\nLee\n', 'mine.md': 'Mine' });
  await team.desks('gate', 'approve', (await team.desks('gate', 'list'))[0].id);
  await asked;
  const [{ id, files: changed }] = await team.desks('changes');
  expect(changed).toEqual([{ path: 'customers.csv', change: 'removed', uncertain: true }]);
  await team.desks('undo', id);
  expect(team.read('customers.csv')).toBe('Kim\nLee\n');
});

test('a call does not run while the copy cannot be made, and the notice goes once it can', async () => {
  await using team = await openTeam({ files, trust, script });
  const blocked = path.join(team.state(), 'changes', 'copies');
  mkdirSync(path.dirname(blocked), { recursive: true });
  writeFileSync(blocked, '');
  await team.desks('ask', 'sales', 'run: rm customers.csv');
  expect(team.has('customers.csv')).toBe(true);
  const { needs } = await team.office();
  expect(needs.list()).toMatchObject([{ title: expect.stringContaining('copy for undo') }]);
  rmSync(blocked);
  await team.desks('ask', 'sales', 'run: rm customers.csv');
  expect([team.has('customers.csv'), needs.list()]).toEqual([false, []]);
});

test('what a background command does later is in the change', async () => {
  const command = 'bash later.sh';
  await using team = await openTeam({
    files: { ...files, 'later.sh': 'until [ -e go ]; do sleep 0.01; done; rm customers.csv' },
    trust,
    script: ({ calls, prompt }) =>
      prompt.includes('Start') && !calls[0]
        ? call('Bash', { command, run_in_background: true })
        : 'Done.',
  });
  await team.desks('send', 'sales', 'Start');
  await expect.poll(() => team.requests.length).toBe(2);
  team.write({ go: '' });
  await expect.poll(() => team.has('customers.csv')).toBe(false);
  const [{ id, files: changed }] = await team.desks('changes');
  expect(changed).toContainEqual({ path: 'go', change: 'added', uncertain: true });
  await team.run(['undo', id]);
  expect([team.read('customers.csv'), team.has('go')]).toEqual(['Kim\n', true]);
});

test('a command that a crash cut off can be undone', async () => {
  await using team = await openTeam({ files, trust, script });
  await team.desks('send', 'sales', 'run: rm customers.csv; exec sleep 30');
  await expect.poll(() => team.has('customers.csv')).toBe(false);
  await team.crash();
  await team.desks('undo', (await team.desks('changes'))[0].id);
  expect(team.read('customers.csv')).toBe('Kim\n');
});

test('work in a folder apart from the team is followed and undone there', async () => {
  using apart = scratchFolder({ ...allowBash, 'customers.csv': 'Kim\n' });
  await using team = await openTeam({ files, trust, script });
  const office = await team.office();
  const changes = changesIn(office);
  const ended = new Promise<Change>((resolve) => changes.once('ended', resolve));
  const text = 'run: echo Lee >> customers.csv';
  const where = { conversation: 'apart', folder: apart.path, subject: 'job:tidy' };
  office.desk('sales').deliver({ kind: 'task', from: 'user', text, note: '', ...where });
  const { id, job, files: changed } = await ended;
  expect([job, changed]).toEqual([
    'tidy',
    [{ path: path.join(apart.path, 'customers.csv'), change: 'edited' }],
  ]);

  expect((await team.desks('undo', id)).restored).toEqual([changed[0]!.path]);
});

test('a comment goes to the conversation that did the work, also after a fresh start', async () => {
  await using team = await openTeam({ files, trust, script });
  await team.desks('ask', 'sales', 'run: echo teal > colour.md');
  await team.desks('fresh', 'sales');
  await team.desks('revise', (await team.desks('changes'))[0].id, 'Make it darker');
  await expect
    .poll(() => team.requests.at(-1)!.everything)
    .toMatch(/echo teal.*Make it darker.*colour\.md/s);
});

test('a name that is no desk, ticket or job is bad input, and one that changed nothing is not', async () => {
  const jobs = { digest: { desk: 'sales', prompt: 'Sum up.' } };
  await using team = await openTeam({
    files: { ...files, '.claude/desks.json': JSON.stringify({ jobs }) },
  });
  const { id } = await team.desks('queue', 'add', 'Count the aprons');
  for (const name of [id, 'Digest', 'finance'])
    expect(await team.desks('changes', name)).toEqual([]);
  expect(await team.run(['changes', 'fiance'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('There is no ticket, desk or job named "fiance"'),
  });
});

test("undo says what it removed, and leaves a script's files when it cannot ask", async () => {
  await using team = await openTeam({
    files: { ...files, 'make.sh': 'echo 1 > made.md' },
    trust,
    script,
  });
  await team.desks('ask', 'sales', 'run: bash make.sh');
  const [{ id }] = await team.desks('changes');
  expect(await team.run(['undo', id, '--certain'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('--all'),
  });
  expect((await team.run(['undo', id, '--all'])).stdout).toContain('Removed made.md');
  const [undo, change] = await team.desks('changes');
  expect([change.undoneBy, team.has('made.md')]).toEqual([undo.id, false]);
  await team.desks('undo', undo.id);
  expect((await team.desks('changes', 'sales'))[0].undoneBy).toBeUndefined();
});

test('what the user saved while a short script ran is not undone unasked', async () => {
  const wait = 'echo > begun; until grep -q Mine notes/a.md; do sleep 0.02; done';
  await using team = await openTeam({
    files: { ...files, 'wait.sh': wait, 'notes/a.md': 'Old' },
    trust,
    script,
  });
  const asked = team.desks('ask', 'sales', 'run: bash wait.sh');
  await expect.poll(() => team.has('begun')).toBe(true);
  team.write({ 'notes/a.md': 'Mine' });
  await asked;
  const [{ id }] = await team.desks('changes');
  for (const which of [[], ['notes']]) {
    expect(await team.run(['undo', id, ...which, '--json'])).toMatchObject({ code: 1 });
    expect(team.read('notes/a.md')).toBe('Mine');
  }
  await team.desks('undo', id, 'notes/a.md');
  expect(team.read('notes/a.md')).toBe('Old');
});

test("at a terminal, undo asks before it takes back a script's files", async () => {
  await using team = await openTeam({
    files: { ...files, 'make.sh': 'echo 1 > made.md' },
    trust,
    script,
  });
  await team.desks('ask', 'sales', 'run: bash make.sh');
  const [{ id }] = await team.desks('changes');
  const { stderr } = await team.run(['undo', id], { typed: '\n' });
  expect([stderr, team.has('made.md')]).toEqual([expect.stringContaining('made.md'), true]);
  await team.run(['undo', id], { typed: 'y\n' });
  expect(team.has('made.md')).toBe(false);
});

test("what a job's output replaced can be had back", async () => {
  const jobs = { digest: { desk: 'sales', prompt: 'Sum up.', output: 'digest.md' } };
  await using team = await openTeam({
    files: {
      ...files,
      'digest.md': 'With my notes',
      '.claude/desks.json': JSON.stringify({ jobs }),
    },
    trust,
    script,
  });
  await team.desks('run', 'digest');
  const [change] = await team.desks('changes', 'digest');
  expect(change.files).toEqual([{ path: 'digest.md', change: 'edited' }]);
  await team.desks('undo', change.id);
  expect(team.read('digest.md')).toBe('With my notes');
});

test('a renamed desk keeps its changes, and gets the comments on them', async () => {
  await using team = await openTeam({ files, trust, script });
  await team.desks('ask', 'sales', 'run: echo teal > colour.md');
  rmSync(path.join(team.folder, '.claude/agents/sales.md'));
  team.write(agent('seller'));
  await team.desks('move-desk', 'sales', 'seller');
  await team.close();
  await team.desks('revise', (await team.desks('changes', 'seller'))[0].id, 'Make it darker');
  await expect
    .poll(() => team.requests.at(-1))
    .toMatchObject({
      desk: 'seller',
      everything: expect.stringMatching(/echo teal.*Make it darker/s),
    });
});

test('a revision is one result with the work before it, and Redo brings back both', async () => {
  await using team = await openTeam({ files, trust, script });
  await team.desks('ask', 'sales', 'run: echo Long > customers.csv');
  const [first] = await team.desks('changes');
  await team.desks('revise', first.id, 'run: echo Short > customers.csv');
  await expect
    .poll(async () => (await team.desks('status')).done)
    .toMatchObject([{ title: expect.stringContaining('Long'), changes: [{}, { id: first.id }] }]);

  // The revision is in the way, so nothing is undone, and there is nothing to redo.
  expect(await team.run(['undo', first.id])).toMatchObject({ code: 1 });
  const [revision, kept] = await team.desks('changes', 'sales');
  expect(kept.undoneBy).toBeUndefined();

  const undo = await team.desks('undo', revision.id);
  await team.desks('undo', first.id);
  expect(team.read('customers.csv')).toBe('Kim\n');
  await team.desks('undo', undo.id);
  expect(team.read('customers.csv')).toBe('Short\n');
});
