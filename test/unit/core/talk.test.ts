import { expect, test } from 'vitest';
import type { AskResult } from '../../../src/core/exchange/exchange';
import { askManyTool } from '../../../src/core/exchange/ask-many';
import { formatAskResult } from '../../../src/core/exchange/operations';
import type { Finish } from '../../../src/features/queue/operations/tickets';
import { queueTools } from '../../../src/features/queue/operations/tools';
import { leftUnfinished, talkIn, type ToolEntry } from '../../../webview/conversation/talk';

const question = 'Which teas sell?';
const talk = (tool: string, to: string | string[], text?: string) =>
  talkIn({
    kind: 'tool',
    id: '1',
    at: 0,
    tool: `mcp__desks__${tool}`,
    summary: '',
    input: JSON.stringify({ to, question }),
    bySubagent: false,
    result: text === undefined ? undefined : { text, isError: false },
  });

test('a question that gets no answer shows the reason, without what is meant for the model', () => {
  const text = formatAskResult({ id: 'a1', to: 'growth', status: 'failed', reason: 'Stopped.' });
  expect(talk('ask', 'growth', text)).toEqual({
    kind: 'ask',
    question,
    responses: [{ desk: 'growth', outcome: 'failed', text: 'Stopped.' }],
  });
});

test('a question to several desks shows how each of them responded', () => {
  const results: AskResult[] = [
    { id: 'a1', to: 'growth', status: 'answered', answer: '## Teas\nHojicha' },
    { id: 'a2', to: '소싱', status: 'pending', reason: 'It is paused.' },
    { id: 'a3', to: 'content', status: 'failed', reason: 'Stopped.' },
  ];
  const text = askManyTool.format(results);
  expect(talk('ask_many', ['growth', '소싱', 'content'], text)).toMatchObject({
    responses: [
      { desk: 'growth', outcome: 'answered', text: '## Teas\nHojicha' },
      { desk: '소싱', outcome: 'pending' },
      { desk: 'content', outcome: 'failed', text: 'Stopped.' },
    ],
  });
});

test('until several desks have responded, the page waits for them all', () => {
  expect(talk('ask_many', ['growth', 'content'])).toMatchObject({
    responses: [{ desk: 'growth, content', outcome: 'waiting' }],
  });
});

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
