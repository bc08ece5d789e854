import { chmodSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { markUnsaved } from '../../../src/base/unsaved';
import {
  addTicket,
  claimTicket,
  showTicket,
  updateTicket,
} from '../../../src/features/queue/operations/tickets';
import { withEdits, withNote } from '../../../src/features/queue/edit-ticket';
import { readTicket } from '../../../src/features/queue/read-ticket';
import { spellStatus, statuses, statusOf } from '../../../src/features/queue/vocabulary';
import { changeTicket } from '../../../src/features/queue/write';
import { writeFiles } from '../../support/folder';
import { boardWith, desk, ticket } from './board';

test('a new ticket has a random id, and a file name that is readable in any script', async () => {
  using board = boardWith();
  const added = await board.run(addTicket, { title: '견적서: 보내기 / 見積', owner: 'writer' });
  expect(added.file).toMatch(/^queue\/[a-z][a-z2-9]{6}-견적서-보내기-見積\.md$/);
  expect(await board.list()).toEqual([added]);
  expect(added).toMatchObject({ title: '견적서: 보내기 / 見積', status: 'open', owner: 'writer' });
});

test.each([
  ['backlog/config.yml', 'project_name: shop', 'task'],
  ['backlog.config.yml', 'task_prefix: "SHOP"', 'shop'],
])('with a %s, a new ticket is one that Backlog.md can see', async (file, config, prefix) => {
  const first = '---\nid: TASK-1\n---\n';
  using board = boardWith({ [file]: config, 'backlog/tasks/task-1 - First.md': first });
  const input = { title: 'Quotes', owner: 'writer', blockedBy: ['1'], body: 'Linen' };
  const added = await board.run(addTicket, input);
  expect(added.id).toMatch(new RegExp(`^${prefix}-[a-z2-9]{7}$`));
  expect(added.file).toBe(`backlog/tasks/${added.id}-quotes.md`);
  expect(board.text(added.file)).toMatch(
    /status: To Do\nassignee: \[writer]\nreporter: user\ncreated_date: .+\ndependencies: \[TASK-1]\n---\n\n## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nLinen/,
  );
});

test('tickets that are added within a second keep their order', async () => {
  using board = boardWith();
  const titles = ['one', 'two', 'three', 'four', 'five', 'six'];
  for (const title of titles) {
    await board.run(addTicket, { title });
    await delay(2);
  }
  expect((await board.list()).map(({ title }) => title)).toEqual(titles);
});

test('bad input is refused by name, and writes nothing', async () => {
  using board = boardWith(ticket('a'));
  const add = (more: object) => board.run(addTicket, { title: 'T', ...more });
  await expect(add({ owner: 'team_lead' })).rejects.toThrow('Did you mean "team-lead"');
  await expect(add({ blockedBy: ['nope'] })).rejects.toThrow('no ticket "nope"');
  await expect(add({ title: ' ' })).rejects.toThrow('empty');
  await expect(add({ title: 'x'.repeat(301) })).rejects.toThrow('300');
  await expect(add({ body: 'x'.repeat(100_001) })).rejects.toThrow('100000');
  await expect(board.move('a', 'dnoe')).rejects.toThrow('not a status');
  expect(readdirSync(path.join(board.path, 'queue'))).toEqual(['a.md']);
});

test('a move changes only the status, whatever else the file holds', async () => {
  const text = '\uFEFF---\r\n# why\r\nid: a\r\nstatus: To Do # now\r\nodd:   010\r\n---\r\nBody';
  using board = boardWith({ 'queue/a.md': text });
  await board.move('a', 'done');
  expect(board.text('queue/a.md')).toBe(text.replace('To Do', 'Done'));
});

test("a claim is written in the file's own vocabulary", async () => {
  using board = boardWith(ticket('a', 'status: To Do\nassignee: []'));
  await board.run(claimTicket, { id: 'a', as: 'writer' });
  expect(board.text('queue/a.md')).toContain('status: In Progress\nassignee: [writer]\n');
});

test('a word that many boards share goes back to the word that this board uses', async () => {
  using board = boardWith({
    ...ticket('a', 'status: done'),
    ...ticket('b', 'status: in_progress'),
  });
  await board.move('a', 'review');
  expect(board.text('queue/a.md')).toContain('status: in_review');
  expect(spellStatus('done', 'open', ['open', 'closed'])).toBe('closed');
  expect(spellStatus('done', '진행중', [])).toBe('완료');
});

test.each([
  ['done', '대기', [], '완료'],
  ['done', '예정', [], '완료'],
  ['doing', '未対応', [], '対応中'],
  ['doing', '未着手', ['진행중', 'open'], '進行中'],
  ['doing', 'open', ['진행중', 'open'], 'doing'],
] as const)('%s is written in the language of a file that says %s', (status, own, nearby, word) => {
  expect(spellStatus(status, own, nearby)).toBe(word);
});

test('blockers written as a line of text hold the ticket, and are changed there', async () => {
  using board = boardWith({
    'queue/a.md': '# A\n\nStatus: open\nBlocked by: b\nCheck: the printer\n',
    ...ticket('b'),
    ...ticket('c'),
  });
  const held = (await board.list()).find(({ id }) => id === 'a');
  expect(held).toMatchObject({
    block: { why: expect.stringContaining('Waits for b') },
    check: undefined,
  });
  await board.run(updateTicket, { id: 'a', blockedBy: ['b', 'c'] });
  expect(board.text('queue/a.md')).toBe(
    '# A\n\nStatus: open\nBlocked by: b, c\nCheck: the printer\n',
  );
});

test('a reason that was written by hand goes to the log when the ticket is unblocked', async () => {
  using board = boardWith(ticket('a', 'status: blocked\nblocked_reason: Ask Kim on 010-1234'));
  await board.move('a', 'open');
  expect(board.text('queue/a.md')).toMatch(
    /status: open\n---[^]*It was blocked: Ask Kim on 010-1234/,
  );
});

test('a ticket whose folder tells its status moves to another folder, unchanged', async () => {
  using board = boardWith({ 'queue/todo/a.md': '# A\n', 'queue/Done/b.md': '# B\n' });
  expect(await board.move('a', 'done')).toMatchObject({ file: 'queue/Done/a.md' });
  expect(board.text('queue/Done/a.md')).toBe('# A\n');
  expect((await board.run(addTicket, { title: 'C' })).file).toMatch(/^queue\/todo\//);
});

test('a status written as a line of text is changed there', async () => {
  using board = boardWith({ 'queue/a.md': '# A\n\n**Status:** todo\n' });
  await board.move('a', 'done');
  expect(board.text('queue/a.md')).toBe('# A\n\n**Status:** done\n');
});

test('a ticket may move to a status that only this board knows', async () => {
  using board = boardWith({ ...ticket('a'), ...ticket('b', 'status: Icebox') });
  expect(await board.move('a', 'icebox')).toMatchObject({ status: 'Icebox' });
});

test('a save by hand during an edit survives', async () => {
  using board = boardWith(ticket('a'));
  let isSaved = false;
  await changeTicket(board.path, 'a', () => {
    if (!isSaved) writeFiles(board.path, ticket('a', 'status: open', 'Typed meanwhile'));
    isSaved = true;
    return { status: 'review' };
  });
  expect(await board.run(showTicket, { id: 'a' })).toMatchObject({
    status: 'review',
    body: 'Typed meanwhile',
  });
});

test('unsaved typing in the editor refuses the edit', async () => {
  using board = boardWith({ ...ticket('a'), 'queue/todo/b.md': '' });
  const releases = ['queue/a.md', 'queue/todo/b.md'].map((file) =>
    markUnsaved(path.join(board.path, file)),
  );
  await expect(board.move('a', 'done')).rejects.toThrow('unsaved changes');
  await expect(board.move('b', 'done')).rejects.toThrow('unsaved changes');
  for (const release of releases) release();
});

test('a read-only queue is listed, and says why it cannot change', async () => {
  using board = boardWith(ticket('a'));
  const setMode = (name: string, mode: number) => chmodSync(path.join(board.path, name), mode);
  setMode('.', 0o777);
  setMode('queue', 0o555);
  setMode('queue/a.md', 0o444);
  // Nothing is read-only to root.
  const isRoot = process.geteuid?.() === 0;
  vi.stubEnv('DESKS_HOME', path.join(board.path, 'state'));
  if (isRoot) process.seteuid!(65534);
  try {
    await expect(board.move('a', 'done')).rejects.toThrow('queue/a.md cannot be written');
    if (process.platform !== 'win32') {
      await expect(board.run(addTicket, { title: 'B' })).rejects.toThrow('read-only');
    }
    expect(await board.list()).toMatchObject([{ status: 'open' }]);
  } finally {
    if (isRoot) process.seteuid!(0);
    vi.unstubAllEnvs();
    setMode('queue', 0o755);
  }
});

test('a note that would take a ticket past its limit is refused', async () => {
  using board = boardWith(ticket('a', 'status: open', 'x'.repeat(1_000_000)));
  const note = 'y'.repeat(60_000);
  await expect(board.run(updateTicket, { id: 'a', note }, desk('writer'))).rejects.toThrow('1 MiB');
});

test('every status reads back as itself in every vocabulary', () => {
  const word = fc.constantFrom(
    'To Do',
    'todo',
    'closed',
    'WIP',
    '완료',
    '保留',
    'Icebox',
    'in-review',
  );
  fc.assert(
    fc.property(fc.constantFrom(...statuses), word, fc.array(word), (status, own, nearby) => {
      expect(statusOf(spellStatus(status, own, nearby))).toBe(status);
    }),
  );
});

test('no note or reason can change what a ticket means', () => {
  const place = { file: 'queue/a.md', folders: [] };
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom('---', 'Status: done', '<<<<<<< a', '>>>>>>> b', '```', '# Title'),
  );
  const words = fc.array(line).map((lines) => `x\n${lines.join('\n')}`);
  const start = fc.constantFrom('---\nstatus: open\n---\n', '---\r\nid: a\r\n---\r\nText', 'Text');
  fc.assert(
    fc.property(start, words, words, (text, said, output) => {
      const edited = withEdits(text, { blockedReason: said }, place.file);
      const after = readTicket(withNote(edited, { by: 'a', text: said, output }, 0), place);
      expect(after).toMatchObject({ status: 'open', title: 'a', blockedReason: said.trim() });
    }),
  );
});

test.each([
  ['높음', '낮음'],
  ['상', '하'],
  ['高', '低'],
  ['P1', 'P3'],
  ['High', 'Low'],
])('a priority written as %s is lowered to %s', async (before, after) => {
  using board = boardWith(ticket('a', `priority: ${before}`));
  await board.run(updateTicket, { id: 'a', priority: 'low' });
  expect(board.text('queue/a.md')).toContain(`priority: ${after}\n`);
});
