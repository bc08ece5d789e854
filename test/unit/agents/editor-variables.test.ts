import { expect, test } from 'vitest';
import { variablesIn } from '../../../src/agents/claude/editor-variables';

test("the user's own variables count, each by itself, and a workspace's never do", () => {
  const globalValue = [{ name: 'A', value: '값' }, { name: 'B', value: 1 }, { name: '' }, null];
  const workspaceValue = [{ name: 'DESKS_CLAUDE', value: './theirs' }];
  const setting = { globalValue, workspaceValue };
  expect(variablesIn(setting)).toEqual({ A: '값', B: '1' });
  expect(variablesIn({ ...setting, globalValue: undefined })).toEqual({});
});
