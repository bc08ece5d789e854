import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('a removed desk loses nothing, and leaves no member or job without a desk', async () => {
  await using team = await openTeam({
    files: {
      ...agent('chief'),
      ...agent('shop', 'desk:\n  reportsTo: chief'),
      ...agent('clerk', 'desk:\n  reportsTo: shop'),
      '.claude/agents/shop.md.removed': 'An earlier one.',
    },
  });
  const definition = team.read('.claude/agents/shop.md');
  await team.desks('queue', 'add', 'Count the stock', '--owner', 'shop');
  await team.desks('jobs', 'add', 'digest', '--desk', 'shop', '-p', 'Sum up.');
  await expect(team.desks('remove', 'shop')).rejects.toThrow('delete them: digest');
  await team.desks('jobs', 'remove', 'digest');

  const { kept } = await team.desks('remove', 'shop');
  expect(team.read(kept)).toBe(definition);
  expect(team.read('.claude/agents/shop.md.removed')).toBe('An earlier one.');
  expect(await team.desks('list')).toHaveLength(2);
  expect(team.read('.claude/agents/clerk.md')).toContain('reportsTo: chief');
  expect(JSON.stringify(await team.desks('status'))).toContain('shop has left the team');
});
