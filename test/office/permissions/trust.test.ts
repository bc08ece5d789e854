import path from 'node:path';
import { expect, test } from 'vitest';
import { openGatedTeam } from '../../support/fake/gate-team';
import { agent } from '../../support/folder';
import { bash, factOf } from '../../support/gate-team';

const open = (trust: string[]) =>
  openGatedTeam({
    files: { ...agent('dev', 'desk:\n  writes: [out/**]'), 'out/old.md': 'old' },
    homeFiles: { '.claude/settings.json': '{}' },
    trust,
  });

test('on its own, the team edits and reads the web with no prompt, and the gate still asks', async () => {
  await using team = await open(['--autonomous']);
  const said = await team.make([
    ['Write', { file_path: path.join(team.folder, 'notes.md'), content: 'x' }],
    ['WebSearch', { query: 'linen' }],
    ['WebFetch', { url: 'https://example.com', prompt: 'Prices?' }],
  ]);
  expect(said).toMatch(/updated.\nWebSearch ran.\nWebFetch ran/);

  const pushed = team.bash('git push');
  await team.answer(await team.next(), 'deny');
  expect(await pushed).toContain('Denied at the gate');
});

test('a prompt names a file of the folder by its short path, and any other in full', async () => {
  await using team = await open([]);
  const outside = path.resolve(team.folder, '../notes.md');
  for (const [file, action] of [
    [path.join(team.folder, 'plans/notes.md'), 'plans/notes.md'],
    [outside, outside],
  ]) {
    const written = team.make([['Write', { file_path: file, content: 'x' }]]);
    const prompt = await team.next('permission');
    expect(prompt.action).toBe(action);
    await team.answer(prompt, 'deny');
    await written;
  }
});

test('allowing edits does not allow the web', async () => {
  await using team = await open(['--edits']);
  const searched = team.make([['WebSearch', { query: 'linen' }]]);
  await team.answer(await team.next('permission'), 'deny');
  expect(await searched).toBe('The user said no.');
});

test('"Ask Before Edits" asks in the desk\'s own paths too', async () => {
  await using team = await open([]);
  const write = { file_path: path.join(team.folder, 'out/new.md'), content: 'x' };
  for (const call of [['Write', write] as ReturnType<typeof bash>, bash('rm out/old.md')]) {
    const done = team.make([call]);
    await team.answer(await team.next('permission'), 'deny');
    await done;
  }
  expect([team.has('out/new.md'), team.has('out/old.md')]).toEqual([false, true]);
});

test('a prompt answered for good, by tool or by prefix, outlasts the process and holds for all', async () => {
  await using team = await open([]);
  const write = (file: string) =>
    ['Write', { file_path: path.join(team.folder, file), content: 'x' }] as ReturnType<typeof bash>;
  const answered = async (call: ReturnType<typeof bash>, choice: string) => {
    const done = team.make([call]);
    const need = await team.next('permission');
    await team.answer(need, choice);
    await done;
    return need;
  };
  await answered(['WebSearch', { query: 'linen' }], 'always');
  await answered(write('a.md'), 'always');
  const need = await answered(bash('git tag v1.0'), 'prefix');
  expect(factOf(need, 'Always Allow Commands Like This')).toContain('git tag …');

  await team.desks('stop', 'dev');
  await team.make([['WebSearch', { query: 'wool' }], write('b.md'), bash('git tag v2.0')]);
  expect([team.has('b.md'), team.remote.git('tag')]).toEqual([true, 'v1.0\nv2.0']);
  const outside = await answered(write('../c.md'), 'deny');
  expect(outside.choices.map(({ id }) => id)).toEqual(['allow', 'deny']);

  const prefix = (await team.desks('approvals')).find(({ kind }) => kind === 'prefix');
  await team.desks('approvals', 'revoke', prefix.id);
  await answered(bash('git tag v3.0'), 'deny');
});
