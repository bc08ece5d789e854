import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inbox } from '../../src/core/desk/inbox';
import { nextInChain, newChain } from '../../src/core/exchange/chain';
import { messageOf } from '../../src/base/errors';
import { parseWith } from '../../src/base/validate';
import { gateSection } from '../../src/features/gate/config';
import { draftForClaude } from '../../src/features/handoff/proposal';
import { updateSchema } from '../../src/features/handoff/waiting';
import type { RunPlan } from '../../src/features/job/run-plan';
import { Runner } from '../../src/features/job/runner';
import { Runs } from '../../src/features/job/runs';
import { TriggerWatch } from '../../src/features/job/trigger-watch';
import { askMany } from '../../src/core/exchange/ask-many';
import { delegateTask } from '../../src/features/delegation/operations';
import { requestApproval } from '../../src/features/gate/operations';
import { updateHandoff } from '../../src/features/handoff/operations';
import { admit, perform, user } from '../../src/core/operation';
import { judgeIn } from '../unit/gate/judging';

/* Hands standard input to a part of the office that no command reaches alone, and prints its refusal. */

const desk = { kind: 'desk', name: 'a' } as const;

const probes: Record<string, (input: string) => unknown> = {
  shell: (command) => judgeIn(process.cwd()).bash(command),
  rules: (json) => parseWith(gateSection.schema, JSON.parse(json), 'gate'),
  plan: (plan) => admit(requestApproval, { plan }, desk),
  askMany: (json) => admit(askMany, { to: JSON.parse(json), question: 'Well?' }, desk),
  flood() {
    const inbox = new Inbox(() => undefined);
    for (;;) inbox.open({ kind: 'task', from: 'user', text: 'Hello', note: '' });
  },
  update: (json) => parseWith(updateSchema, JSON.parse(json), 'update'),
  async waitingUpdates(text) {
    mkdirSync('desks/a', { recursive: true });
    writeFileSync('desks/a/HANDOFF.md', text);
    const call = { folder: process.cwd(), caller: desk };
    for (;;) await perform(updateHandoff, { done: ['x'.repeat(2000)] }, call);
  },
  proposal: (text) => draftForClaude('HANDOFF.md', 10_000, text),
  async requests() {
    const call = { folder: process.cwd(), caller: user };
    for (;;) await perform(delegateTask, { task: 'Check this' }, call);
  },
  runs() {
    const runner = new Runner(
      new Runs(process.cwd()),
      () => new Promise(() => undefined),
      async () => undefined,
    );
    const plan = { name: 'job', desk: 'a', timeoutMinutes: 30 } as RunPlan;
    return Promise.all(Array.from({ length: 1000 }, () => runner.run(plan)));
  },
  async triggers() {
    let runs = 0;
    let refusal = '';
    const approval = { name: 'job', fingerprint: '', approved: true, scheduledTo: 0 };
    const watch = new TriggerWatch(
      { emptyQueue: true },
      { ...approval, met: [], owed: [] },
      {
        folder: process.cwd(),
        save: () => undefined,
        isReady: () => true,
        isOwnFile: () => false,
        run: async (_causes, onHandled) => {
          runs++;
          onHandled();
        },
        onThrottled: () => (refusal += `Held back after ${runs} runs.`),
      },
    );
    for (let change = 0; change < 10_000; change++) {
      watch.checkConditions({ queue: { blocked: 0, unfinished: change % 2 } });
      await nextTurn();
    }
    throw new Error(`${refusal} ${runs} ran in all.`);
  },
  chain() {
    let asked = 0;
    for (let position = nextInChain(newChain()); position; position = nextInChain(position))
      asked++;
    throw new Error(`Stopped after ${asked} questions.`);
  },
};

Promise.resolve(readFileSync(0, 'utf8'))
  .then(probes[process.argv[2]!])
  .catch((error: unknown) => console.log(messageOf(error)))
  .finally(() => process.exit());
