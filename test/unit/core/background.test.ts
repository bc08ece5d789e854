import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import type { Session } from '../../../src/core/agent/agent';
import { DeskProcess } from '../../../src/core/desk/process';
import { Work } from '../../../src/core/desk/work';

const ending = { isError: false, isCutOff: false, tokens: { input: 0, output: 0 } };
const step = fc.constantFrom('subagent', 'command', 'task ends', 'read', 'turn', 'wait');

test('whatever the timing, the answer is what was said once the last subagent had been heard', async () => {
  const property = fc.asyncProperty(fc.array(step, { size: 'medium' }), async (steps) => {
    const owner = {
      changed: () => undefined,
      failed: () => undefined,
      retryLater: () => undefined,
    };
    const process = new DeskProcess({ send: () => undefined } as unknown as Session, 'main', owner);
    const message = { kind: 'question', from: 'user', text: 'Go', note: '' } as const;
    const work = new Work(message, (queued) => process.send(queued));
    work.add(message);
    process.handle({ type: 'turn-started', sessionId: 's', version: '1' });

    const running = [];
    const unread = [];
    let turn: 'first' | 'own' | undefined = 'first';
    let answer = '';
    let isAnswerDue = true;
    const hasSubagent = () => [...running, ...unread].some(({ isSubagent }) => isSubagent);

    const take = (what: string, id: string) => {
      if (what === 'wait') vi.advanceTimersByTime(60_000);
      else if (turn && (what === 'subagent' || what === 'command') && !work.isOver) {
        running.push({ id, description: id, isSubagent: what === 'subagent' });
        isAnswerDue ||= what === 'subagent';
        process.handle({ type: 'tasks', tasks: [...running] });
      } else if (what === 'task ends' && running.length > 0) {
        unread.push(running.shift());
        process.handle({ type: 'tasks', tasks: [...running] });
      } else if (what === 'read' && turn && unread.length > 0) {
        process.handle({ type: 'report-read', taskId: unread.shift().id });
      } else if (what === 'turn' && turn) {
        if (isAnswerDue) answer = `said ${id}.`;
        isAnswerDue = hasSubagent();
        process.handle({
          type: 'turn-ended',
          text: `said ${id}.`,
          isOwn: turn === 'own',
          ...ending,
        });
        turn = undefined;
        if (unread.length === 0) process.handle({ type: 'idle' });
      } else if (what === 'turn' && unread.length > 0) {
        unread.shift();
        turn = 'own';
        process.handle({ type: 'turn-started', sessionId: 's', version: '1' });
      }
      if (hasSubagent()) expect(work.isOver).toBe(false);
    };
    steps.forEach((what, at) => take(what, String(at)));
    for (let at = 0; turn || hasSubagent(); at++) {
      for (const what of ['task ends', 'turn']) take(what, `last ${at}`);
    }
    take('wait', '');

    expect(work.isOver).toBe(true);
    expect((await work.outcome).text.split('\n')[0]).toBe(answer);
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await fc.assert(property, { numRuns: 1000 }).finally(() => vi.useRealTimers());
});
