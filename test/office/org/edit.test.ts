import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const file = '.claude/agents/shop.md';

test('settings that `desks edit` sets and takes out again leave the definition as it was', async () => {
  await using team = await openTeam({
    files: { ...agent('chief'), ...agent('shop', '# ours\ntools: Read\ndesk:\n  role: member') },
  });
  const before = team.read(file);
  const edit = (...words: string[]) => team.desks('edit', 'shop', ...words);

  await edit('--model', 'haiku', '--cap', '2.5', '--tools', 'Read,Bash(git log:*)', '--worktree');
  await edit('--secrets', 'SHOP_TOKEN', '--reports-to', 'chief');
  for (const line of [
    'model: haiku',
    'dailyUsd: 2.5',
    'Read, Bash(git log:*)',
    'isolation: worktree',
    'SHOP_TOKEN',
    'reportsTo: chief',
  ]) {
    expect(team.read(file)).toContain(line);
  }

  await edit('--model', '', '--cap', '', '--tools', 'Read', '--no-worktree');
  await edit('--secrets', '', '--reports-to', '');
  expect(team.read(file)).toBe(before);
});

test('a desk cannot edit a desk', async () => {
  await using team = await openTeam({ files: agent('shop') });
  const before = team.read(file);
  const { code } = await team.run(['edit', 'shop', '--cap', '99'], { env: { DESKS_DESK: 'shop' } });
  expect(code).toBe(1);
  expect(team.read(file)).toBe(before);
});
