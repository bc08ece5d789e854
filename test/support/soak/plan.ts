import fc from 'fast-check';
import { textIn } from '../../../src/features/rehearsal/script';
import { agent, type Files } from '../folder';
import { overloaded, unruly, type habits } from '../habits';
import { call, type TestScript } from '../office';
import { seed } from '../seed';

export type Victim = 'desk' | 'office' | 'client';

/** What else befalls a round: the model's service fails, or the user steps in. */
const upsets = ['outage', 'stop desk', 'stop team', 'fresh start', 'drop ticket', 'retry'] as const;

const names = Array.from({ length: 10 }, (_, n) => `d${n}`);

export const soakFiles: Files = Object.assign(
  { '.claude/desks.json': '{"budget": {"teamDailyUsd": 1000}}' },
  ...names.map((name) => agent(name, 'model: claude-haiku-4-5')),
);

/** A ticket's owner notes it in its handoff, and finishes it. */
const work: TestScript = ({ prompt, calls, everything }) => {
  if (textIn(prompt).startsWith('Update your handoff')) return 'Nothing.';
  // After an outage, the note that names the ticket is earlier in its conversation.
  const id = [...everything.matchAll(/ticket(?: above)?, id "(.*?)"/g)].at(-1)?.[1];
  if (!id) return undefined;
  const steps = [
    call('mcp__desks__update_handoff', { done: [`Did ticket ${id}.`] }),
    call('mcp__desks__finish_ticket', { id, evidence: 'Done.' }),
  ];
  return steps[calls.length] ?? 'The ticket is done.';
};

/** The unruly model, behind a service that fails as many calls as `failing` says. */
export function soakModel(only?: readonly (typeof habits)[number][]) {
  const behave = unruly(work, { only, chance: 0.15 });
  const script: TestScript = async (request) => {
    if (model.failing > 0) {
      model.failing--;
      return overloaded;
    }
    const reply = await behave(request);
    if (!(reply instanceof Object && 'status' in reply)) model.paidCalls++;
    return reply;
  };
  const model = { script, failing: 0, paidCalls: 0 };
  return model;
}

/** Seeded rounds. Victims and upsets are dealt like cards, so that even a short run meets each. */
export function soakRounds(usualCount: number, victims: Victim[]) {
  const count = Number(process.env.DESKS_TEST_ROUNDS ?? usualCount);
  const sample = <Value>(arbitrary: fc.Arbitrary<Value>) =>
    fc.sample(fc.noBias(arbitrary), { numRuns: count, seed });
  const deal = <Card>(cards: readonly Card[]) =>
    sample(fc.shuffledSubarray([...cards], { minLength: cards.length })).flat();
  const [victimOf, upsetOf] = [deal(victims), deal(upsets)];
  const round = fc.record({
    desks: fc.shuffledSubarray(names, { minLength: 4, maxLength: 4 }),
    /** How far into the work the victim is killed, in hundredths of the longest wait. */
    moment: fc.integer({ min: 0, max: 100 }),
  });
  return sample(round).map((plan, at) => ({ ...plan, victim: victimOf[at]!, upset: upsetOf[at]! }));
}
