import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('the user adds, lists and removes gate rules, and a desk cannot remove one', async () => {
  await using team = await openTeam({ files: agent('shop') });
  await team.desks(
    'rules',
    'add',
    'python trade.py --live',
    '--name',
    'Trade',
    '--kind',
    'payment',
  );
  await team.desks('rules', 'add', '--tool', 'mcp__erp__*');
  const erp = { tool: 'mcp__erp__*', kind: 'custom' };
  const trade = { name: 'Trade', command: 'python trade.py --live', kind: 'payment' };

  const asDesk = await team.run(['rules', 'remove', 'Trade'], { env: { DESKS_DESK: 'shop' } });
  expect(asDesk.code).toBe(1);
  expect(await team.desks('rules')).toEqual([trade, erp]);

  await team.desks('rules', 'remove', 'Trade');
  expect(await team.desks('rules')).toEqual([erp]);
  await expect(team.desks('rules', 'remove', 'Trade')).rejects.toThrow('no such rule');
  await expect(team.desks('rules', 'add')).rejects.toThrow('needs a "command" or a "tool"');
});
