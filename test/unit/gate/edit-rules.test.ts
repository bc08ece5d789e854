import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { perform, user } from '../../../src/core/operation';
import { addRule, listRules, removeRule } from '../../../src/features/gate/edit-rules';
import { scratchFolder } from '../../support/folder';

test('a rule is added once, and removed by what it says', async () => {
  const config = '{\n  // ours\n  "gate": { "rules": ["sync.sh", "tidy.sh"] }\n}\n';
  using root = scratchFolder({ '.claude/desks.json': config });
  const call = { folder: root.path, caller: user };
  const rule = { name: '실거래', command: 'trade.py --live', kind: 'payment' } as const;
  await perform(addRule, { rule }, call);
  await perform(addRule, { rule }, call);
  await perform(removeRule, { rule: { command: 'sync.sh' } }, call);
  expect(await perform(listRules, {}, call)).toEqual([
    { command: 'tidy.sh', kind: 'custom' },
    rule,
  ]);
  await perform(removeRule, { rule }, call);
  expect(await perform(listRules, {}, call)).toEqual([{ command: 'tidy.sh', kind: 'custom' }]);
  expect(readFileSync(path.join(root.path, '.claude/desks.json'), 'utf8')).toContain('// ours');
  await expect(perform(removeRule, { rule }, call)).rejects.toThrow('no such rule');
});

test('the last of the rules that stand on one line can be removed', async () => {
  using root = scratchFolder({ '.claude/desks.json': '{"gate":{"rules":["a.sh","b.sh"]}}' });
  const call = { folder: root.path, caller: user };
  await perform(removeRule, { rule: { command: 'b.sh' } }, call);
  expect(await perform(listRules, {}, call)).toEqual([{ command: 'a.sh', kind: 'custom' }]);
});

test('a desk cannot remove a rule', async () => {
  using root = scratchFolder({ '.claude/desks.json': '{"gate":{"rules":["a.sh"]}}' });
  const call = { folder: root.path, caller: { kind: 'desk', name: 'shop' } } as const;
  await expect(perform(removeRule, { rule: { command: 'a.sh' } }, call)).rejects.toThrow('Only');
});
