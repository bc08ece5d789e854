import { expect, test } from 'vitest';
import { Conversations, deskFolder } from '../../../src/core/desk/conversations';
import { readHistory } from '../../../src/core/desk/history';
import { fakeClock } from '../../support/fake/clock';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent, scratchFolder, writeFiles } from '../../support/folder';

const task = { kind: 'task', from: 'office', note: '' } as const;

test("a ticket does not replace the user's conversation", async () => {
  await using team = await openTeam({
    files: agent('a'),
    script: ({ prompt, calls }) => {
      const id = /your ticket, id "(.+?)"/.exec(prompt)?.[1];
      if (!id || calls.length > 0) return undefined;
      return call('mcp__desks__finish_ticket', { id, evidence: 'There are 12.' });
    },
  });
  await team.desks('ask', 'a', 'remember the walrus');
  await team.desks('queue', 'add', 'Count the aprons', '--owner', 'a');
  await team.desks('up');
  await expect.poll(() => team.desks('queue', 'list')).toMatchObject([{ status: 'done' }]);
  expect(team.requests.at(-1)!.everything).not.toContain('walrus');

  await team.desks('ask', 'a', 'and now?');

  const { raw } = team.requests.at(-1)!;
  expect(JSON.stringify(JSON.parse(raw).messages)).toContain('walrus');
  expect(JSON.stringify(JSON.parse(raw).messages)).not.toContain('Count the aprons');
});

test("a desk's questions have a conversation of their own, which a follow-up finds", async () => {
  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') } });
  const lastAtB = () => team.requests.findLast(({ desk }) => desk === 'b')!.everything;
  await team.desks('ask', 'b', 'remember the walrus');

  await team.desks('ask', 'a', 'ask b: how many herons?');
  expect(lastAtB()).not.toContain('walrus');
  await team.desks('ask', 'b', 'hello');
  expect(lastAtB()).toContain('walrus');
  expect(lastAtB()).not.toContain('herons');
  await team.desks('ask', 'a', 'ask b: and last year?');
  expect(lastAtB()).toContain('herons');
});

test('a question does not pay for earlier ones once they are both long and out of the cache', async () => {
  using clock = fakeClock();
  await using team = await openTeam({ files: { ...agent('a'), ...agent('b') } });
  const readFor = async (question: string) => {
    await team.desks('ask', 'a', `ask b: ${question}`);
    await expect.poll(() => team.statusOf('b')).toMatchObject({ state: 'idle' });
    return team.requests.findLast(({ desk }) => desk === 'b')!.everything;
  };
  await readFor('herons?');
  clock.jump(600_000);
  expect(await readFor('geese? '.repeat(2000))).toContain('herons');
  expect(await readFor('ducks?')).toContain('herons');
  clock.jump(600_000);
  expect(await readFor('swans?')).not.toContain('herons');
  expect(await readFor('and last year?')).toContain('swans');
});

test('work that is set aside frees its desk, and goes on in its own conversation', async () => {
  const never = latch();
  await using team = await openTeam({
    files: agent('a'),
    script: async ({ prompt }) => void (prompt.includes('herons') && (await never.opened)),
  });
  const desk = (await team.office()).desk('a');
  const work = desk.deliver({ ...task, text: 'Count the herons', conversation: 'birds' });
  await expect.poll(() => team.requests).toHaveLength(1);

  await desk.setAside(work);
  await team.desks('ask', 'a', 'hello');
  expect([work.isOver, team.agent.sessions[0]!.isAlive]).toEqual([false, false]);
  desk.takeUp(work);
  never.open();

  expect(await work.outcome).toMatchObject({ ok: true });
  expect(team.requests.at(-1)!.everything).toContain('herons');
  expect(team.requests.at(-1)!.everything).not.toContain('hello');
});

test('work goes on after a restart, in its folder, and the history says what belongs to it', async () => {
  await using team = await openTeam({ files: { ...agent('a'), 'tree/.keep': '' } });
  const where = { conversation: 'ticket:7', subject: 'ticket:7' };
  const folder = `${team.folder}/tree`;
  team.write({ 'tree/.keep': '' });
  const first = (await team.office()).desk('a').deliver({ ...task, ...where, folder, text: 'One' });
  await first.outcome;
  await team.close();

  const desk = (await team.office()).desk('a');
  await desk.deliver({ ...task, ...where, workId: first.id, text: 'Two' }).outcome;

  expect(team.requests.at(-1)!.everything).toContain('One');
  expect(team.agent.sessionOf('a').spec.cwd).toBe(folder);
  expect(readHistory(deskFolder(team.state(), 'a'))).toMatchObject(
    ['message', 'text', 'message', 'text'].map((kind) => ({ kind, ...where, work: first.id })),
  );
});

test('the conversation and history of release 0.1.0 go on', async () => {
  await using team = await openTeam({ files: agent('a') });
  const folder = deskFolder(team.state(), 'a');
  const said = { v: 1, id: '1', at: 1, kind: 'message', from: 'office', text: 'Old' };
  writeFiles(folder, {
    'conversations.json': '{"v":1,"current":"main","era":"","sessions":[{"key":"main","id":"s"}]}',
    'history.jsonl': `${JSON.stringify({ ...said, gist: { occasion: 'job' } })}\n`,
  });
  team.agent.conversations.set('s', [
    { role: 'user', content: [{ type: 'text', text: 'walrus' }] },
  ]);

  await team.desks('ask', 'a', 'hello');

  expect(team.requests.at(-1)!.everything).toContain('walrus');
  expect(readHistory(folder)[0]).toMatchObject({ text: 'Old', card: { kind: 'job' } });
});

test("at a shared desk of release 0.1.0, the user does not land in the last asker's conversation", () => {
  using folder = scratchFolder({ 'conversations.json': '{"v":1,"current":"asker::b","era":""}' });
  expect(new Conversations(folder.path).standing).toBe('asker::user');
});
