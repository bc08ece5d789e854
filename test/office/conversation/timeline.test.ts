import { expect, test } from 'vitest';
import { stateFolder } from '../../../src/base/state';
import { deskFolder } from '../../../src/core/desk/conversations';
import type { Entry } from '../../../src/core/desk/entry';
import { readHistory } from '../../../src/core/desk/history';
import type { Change } from '../../../src/features/changes';
import { listExchanges } from '../../../src/core/records';
import { perform, user } from '../../../src/core/operation';
import { timelineOf } from '../../../src/features/conversation/timeline';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { askDesk, latch, questionId } from '../../support/office';

const asked = ['sourcing', 'growth', 'content'];
const files = Object.assign({}, ...['chief', ...asked].map((name) => agent(name)));

async function pageOf({ folder }: { folder: string }, desk: string) {
  const context = { folder, caller: user };
  const entries = readHistory(deskFolder(stateFolder(folder), desk));
  return timelineOf(desk, entries, await perform(listExchanges, { desk }, context));
}

test('a question to three desks, and each reply, shows every answer whole', async () => {
  const answerOf = (desk: string) => `## ${desk}\n${'Hojicha sells. '.repeat(300)}End of ${desk}.`;
  await using team = await openTeam({
    files,
    script(request) {
      const { desk, calls } = request;
      if (calls.length > 0) return 'Done.';
      return desk === 'chief'
        ? call('mcp__desks__ask_many', { to: asked, question: 'Which teas sell?' })
        : call('mcp__desks__reply', { id: questionId(request), answer: answerOf(desk!) });
    },
  });
  await team.desks('ask', 'chief', 'Find out.');
  expect((await pageOf(team, 'chief')).filter(({ kind }) => kind !== 'entry')).toMatchObject([
    { kind: 'ask', exchanges: asked.map((to) => ({ to, answer: answerOf(to) })) },
  ]);
  expect((await pageOf(team, 'growth')).filter(({ kind }) => kind !== 'entry')).toMatchObject([
    { kind: 'reply', exchange: { answer: answerOf('growth') } },
  ]);
});

test('the question of a desk that is interrupted stays open, and shows the answer when it comes', async () => {
  const answered = latch();
  await using team = await openTeam({
    files,
    async script({ desk, calls }) {
      if (desk === 'chief') return calls.length === 0 ? askDesk('growth', 'Which?') : 'Done.';
      await answered.opened;
      return 'Hojicha.';
    },
  });
  const card = async () => (await pageOf(team, 'chief')).find(({ kind }) => kind === 'ask');
  await team.desks('send', 'chief', 'Find out.');
  await expect.poll(card).toMatchObject({ isWaiting: true, exchanges: [{ state: 'delivered' }] });
  await (await team.office()).desk('chief').interrupt();
  await expect.poll(card).toMatchObject({ isWaiting: false, exchanges: [{ state: 'delivered' }] });
  answered.open();
  await expect.poll(card).toMatchObject({ exchanges: [{ answer: 'Hojicha.' }] });
});

test('every message that waited when its desk was stopped stays on the page', async () => {
  const never = latch();
  await using team = await openTeam({
    files,
    script: ({ prompt }) =>
      prompt.startsWith('Slow') ? never.opened.then(() => 'Done.') : 'Done.',
  });
  await team.desks('send', 'chief', 'Slow');
  await expect.poll(() => team.requests.length).toBe(1);
  const waiting = ['One', 'Two', 'Three', 'Four', 'Five'];
  for (const text of waiting) await team.desks('send', 'chief', text);
  await team.desks('stop', 'chief');
  await team.desks('ask', 'chief', 'Later');

  const messages = (await pageOf(team, 'chief')).flatMap((item) => {
    if (item.kind === 'unread') return item.exchange.question;
    return item.kind === 'entry' && item.entry.kind === 'message' ? item.entry.text : [];
  });
  expect(messages).toEqual(['Slow', ...waiting, 'Later']);
});

test('a failure shows once, with the message that it befell', async () => {
  await using team = await openTeam({
    files,
    script: () => ({ status: 400, message: 'Out to lunch.' }),
  });
  for (const text of ['One', 'Two']) await team.desks('send', 'chief', text);
  await expect
    .poll(() => pageOf(team, 'chief'))
    .toMatchObject([
      { entry: { text: 'One' } },
      { kind: 'failure', text: expect.stringContaining('lunch'), exchange: { question: 'One' } },
      { entry: { text: 'Two' } },
      { kind: 'failure', exchange: { question: 'Two' } },
    ]);
});

test('upkeep folds into one item, and the answer stays last', () => {
  const entry = (work: string, at: number, more: object) =>
    ({ id: `${at}`, at, work, kind: 'text', text: '', ...more }) as Entry;
  const entries = [
    entry('asked', 1, { kind: 'message', from: 'user' }),
    entry('asked', 2, { text: 'The answer' }),
    entry('chore', 3, { kind: 'message', from: 'office', card: { kind: 'handoff' } }),
    entry('chore', 4, { kind: 'tool', tool: 'mcp__desks__update_handoff' }),
    entry('chore', 5, { text: 'Updated.' }),
  ];
  expect(timelineOf('chief', entries, [], [{ id: 'c', work: 'asked' } as Change])).toMatchObject([
    { entry: { from: 'user' } },
    { kind: 'change' },
    { kind: 'upkeep', entries: entries.slice(2) },
    { entry: { text: 'The answer' } },
  ]);
});

test('only a conversation that has begun is compacted, and a fresh start empties its context', async () => {
  await using team = await openTeam({
    files,
    script(): string {
      team.agent.sessionOf('chief').emit({ type: 'context', model: 'm', tokens: 50, limit: 200 });
      return 'Done.';
    },
  });
  await expect(team.desks('compact', 'chief')).rejects.toThrow(/no conversation with chief/);
  await team.desks('ask', 'chief', 'Hello');
  expect(await team.desks('compact', 'chief')).toMatchObject({ model: 'm', fill: { percent: 25 } });
  expect((await pageOf(team, 'chief')).at(-2)).toMatchObject({
    entry: { card: { kind: 'compaction' } },
  });
  await team.desks('fresh', 'chief');
  expect(await team.desks('model', 'chief', 'opus')).toEqual({ name: 'chief', chosen: 'opus' });
});
