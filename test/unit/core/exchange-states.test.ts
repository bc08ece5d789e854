import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inbox } from '../../../src/core/desk/inbox';
import type { QueuedPrompt, Outcome } from '../../../src/core/desk/work';
import type { AskResult } from '../../../src/core/exchange/exchange';
import { Exchanges } from '../../../src/core/exchange/exchanges';
import { ExchangeLog, readExchanges, storedWaits } from '../../../src/core/exchange/records';
import { waitsForUser } from '../../../src/core/exchange/user';
import { scratchFolder } from '../../support/folder';

const names = ['a', 'b', 'c'];
const settled = () => new Promise(setImmediate);

interface Desk {
  inbox: Inbox;
  turn?: QueuedPrompt;
  isAsking?: boolean;
}

/** An office whose desks do only what the test makes them do. A new one on `state` is a recovery. */
function openOffice(state: string, heard: string[]) {
  const desks = new Map(names.map((name): [string, Desk] => [name, { inbox: new Inbox(() => 0) }]));
  const desk = (name: string) => desks.get(name)!;
  const exchanges = new Exchanges(new ExchangeLog(state), {
    deliver: (to, message) => desk(to).inbox.open(message),
    workOf: (name) => desk(name).turn?.work,
    hasQueued: (name) => desk(name).inbox.size > 0,
    isSteered: () => false,
    tellLater: () => undefined,
    whyHeld: () => undefined,
    cannotWake: () => false,
  });
  exchanges.recover();
  const waits = new Set<AbortController>();

  return {
    exchanges,
    isInTurn: (name: string) => desk(name).turn !== undefined && !desk(name).isAsking,
    isBusy: () => [...desks.values()].some(({ inbox, turn }) => turn ?? inbox.size > 0),

    ask(from: string, to: string, question: string) {
      const asker = desks.get(from);
      if (from === to || (asker && (!asker.turn || asker.isAsking))) return;
      const [wait, turn] = [new AbortController(), asker?.turn];
      const toolCallId = asker && question;
      if (asker) asker.isAsking = true;
      waits.add(wait);
      const arrive = (result: AskResult) => {
        waits.delete(wait);
        if (asker && asker.turn !== turn) return;
        if (asker) asker.isAsking = false;
        if (result.status === 'answered') heard.push(`${from} hears ${result.answer}`);
        if (toolCallId) exchanges.sawToolResult(toolCallId, false);
      };
      const asked = { from, fromDesk: asker !== undefined, to, question };
      void exchanges
        .ask(asked, { timeoutMs: 60_000, signal: wait.signal, toolCallId })
        .then(arrive);
    },

    /** Begins a turn for the desk's next letter, or ends the one that it is in. */
    work(name: string) {
      const { inbox, turn, isAsking } = desk(name);
      if (isAsking) return;
      if (turn) {
        desk(name).turn = undefined;
        turn.work.setAnswer(`${name} on ${turn.work.message.text}`);
        return turn.work.finishPrompt();
      }
      const mail = (desk(name).turn = inbox.first());
      if (!mail) return;
      inbox.remove(mail);
      mail.prompt.onSending?.();
      heard.push(`${name} hears ${mail.prompt.text}`);
      mail.prompt.onTaken?.();
    },

    end(name: string, cause: (Outcome & { ok: false })['cause']) {
      const { inbox, turn } = desk(name);
      Object.assign(desk(name), { turn: undefined, isAsking: false });
      const outcome = { ok: false as const, cause, reason: cause };
      if (cause === 'failed') turn?.work.end(outcome);
      else inbox.endAll(outcome);
    },

    giveUpWaiting: () => waits.forEach((wait) => wait.abort()),
  };
}

const name = fc.constantFrom(...names);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('ask'), fc.constantFrom('user', ...names), name) },
  { weight: 6, arbitrary: fc.tuple(fc.constant('work'), name) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('failed', 'stopped'), name) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('deadline', 'crash')) },
);

test('whatever happens, every exchange ends, and no question or answer is handed over twice', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 60, size: 'max' }),
    async (steps) => {
      using state = scratchFolder();
      const heard: string[] = [];
      let office = openOffice(state.path, heard);
      const settle = async () => {
        await settled();
        office.exchanges.review();
        await settled();
      };

      for (const [n, [what, who = '', whom = '']] of steps.entries()) {
        if (what === 'ask') office.ask(who, whom, `question ${n}`);
        else if (what === 'work') office.work(who);
        else if (what === 'failed' || what === 'stopped') office.end(who, what);
        else office.giveUpWaiting();
        await settle();
        if (what === 'crash') office = openOffice(state.path, heard);
      }
      for (let round = 0; office.isBusy(); round++) {
        expect(round, 'The desks are deadlocked').toBeLessThan(1000);
        office.work(names[round % names.length]!);
        await settle();
      }

      expect(office.exchanges.list()).toEqual([]);
      const times = (line: string) => heard.filter((said) => said === line).length;
      for (const { from, fromDesk, to, question, answer, state: end, awaited } of readExchanges(
        state.path,
      )) {
        expect(['answered', 'returned', 'failed']).toContain(end);
        expect(times(`${to} hears ${question}`)).toBeLessThanOrEqual(1);
        if (end === 'failed') continue;
        expect(answer).toBe(`${to} on ${question}`);
        expect(times(`${from} hears ${answer}`)).toBe(end === 'returned' ? 1 : 0);
        if (fromDesk && awaited) expect(end).toBe('returned');
      }
    },
  );
  await fc.assert(property, { numRuns: 600 });
});

const stepWithUser = fc.oneof(
  { weight: 3, arbitrary: step },
  { weight: 1, arbitrary: fc.tuple(fc.constant('ask-user'), name) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('answer', 'skip', 'withdraw', 'crash')) },
);

test('whatever happens, a question to the user waits, and its answer is handed over once', async () => {
  const property = fc.asyncProperty(
    fc.array(stepWithUser, { maxLength: 80, size: 'max' }),
    async (steps) => {
      using state = scratchFolder();
      const heard: string[] = [];
      const [waiting, answered] = [[] as string[], [] as string[]];
      let office = openOffice(state.path, heard);
      const settle = async () => {
        await settled();
        office.exchanges.review();
        await settled();
      };
      const answer = (id: string) => {
        answered.push(id);
        office.exchanges.answerAsUser(id, `yes to ${id}`);
      };

      for (const [n, [what, who = '', whom = '']] of steps.entries()) {
        const question = `question ${n}`;
        const id = ['answer', 'skip', 'withdraw'].includes(what) ? waiting.shift() : undefined;
        if (what === 'ask') office.ask(who, whom, question);
        else if (what === 'ask-user' && office.isInTurn(who))
          waiting.push(office.exchanges.askUser({ from: who, question }).id);
        else if (what === 'work') office.work(who);
        else if (what === 'failed') office.end(who, what);
        else if (id && what === 'answer') answer(id);
        else if (id && what === 'skip') office.exchanges.answerAsUser(id, undefined);
        else if (id) office.exchanges.withdrawFromUser(id, 'Dropped.');
        else if (what === 'deadline') office.giveUpWaiting();
        await settle();
        if (what === 'crash') {
          office.giveUpWaiting();
          office = openOffice(state.path, heard);
        }
        expect(
          [...storedWaits(state.path)]
            .filter(waitsForUser)
            .map(({ id }) => id)
            .sort(),
        ).toEqual(waiting.toSorted());
      }
      waiting.forEach(answer);
      for (let round = 0; office.isBusy(); round++) {
        expect(round, 'The desks are deadlocked').toBeLessThan(1000);
        office.work(names[round % names.length]!);
        await settle();
      }

      expect(office.exchanges.list()).toEqual([]);
      for (const id of answered)
        expect(heard.filter((said) => said.endsWith(`hears yes to ${id}`))).toHaveLength(1);
    },
  );
  await fc.assert(property, { numRuns: 200 });
});
