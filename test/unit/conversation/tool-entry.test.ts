import { expect, test } from 'vitest';
import type { Finish } from '../../../src/features/queue/operations/tickets';
import { queueTools } from '../../../src/features/queue/operations/tools';
import { leftUnfinished, type ToolEntry } from '../../../webview/conversation/tool-entry';

test('a ticket whose check fails is not shown as finished', () => {
  const finishTool = queueTools.find(({ name }) => name === 'finish_ticket')!;
  const isMarked = (status: string, passed: boolean) => {
    const finish = { ticket: { id: 'a', status }, check: { passed, ending: '', output: '' } };
    const result = { text: finishTool.format(finish as Finish), isError: false };
    return leftUnfinished({ tool: 'mcp__desks__finish_ticket', result } as ToolEntry);
  };
  expect(isMarked('doing', false)).toBe(true);
  expect(isMarked('blocked', false)).toBe(true);
  expect(isMarked('done', true)).toBe(false);
});
