import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listTickets, showTicket } from '../../../src/features/queue/operations/tickets';
import { timeOf } from '../../../src/features/queue/fields';
import { readTicket } from '../../../src/features/queue/read-ticket';
import { scratchFolder } from '../../support/folder';
import { boardWith, ticket } from './board';

const read = (text: string, name = 'a.md', folders: string[] = []) =>
  readTicket(text, { file: ['queue', ...folders, name].join('/'), folders });

test('a Backlog.md board opens as it is, with no configuration', async () => {
  using board = boardWith({
    'backlog/tasks/readme.md': '# Tasks',
    'backlog/tasks/back-1 - First.md': '---\nid: BACK-1\ntitle: First\nstatus: To Do\n---\n',
    'backlog/tasks/back-2 - Café.md':
      "---\nid: BACK-2\ntitle: Café\nstatus: In Progress\nassignee: @writer\ndependencies: [task-1]\npriority: high\ncreated_date: '2026-04-25 12:14'\n---\n",
    'backlog/archive/tasks/back-1 - Old.md': '---\nid: BACK-1\ntitle: Old\nstatus: To Do\n---\n',
  });
  expect(await board.list()).toMatchObject([
    {
      id: 'BACK-2',
      status: 'doing',
      owner: 'writer',
      priority: 'high',
      created: new Date(2026, 3, 25, 12, 14).getTime(),
      block: { why: 'Waits for task-1 (First).' },
    },
    { title: 'Old', parked: true },
    { title: 'First', status: 'open', owner: null },
  ]);
});

test.each([
  ['todo', 'open'],
  ['completed', 'done'],
  ["Won't Do", 'dropped'],
  ['in_review', 'review'],
  ['In-Review', 'review'],
  ['✅ Done', 'done'],
  ['진행중'.normalize('NFD'), 'doing'],
  ['完了', 'done'],
  ['Icebox', 'Icebox'],
])('the status %s reads as %s', (word, status) => {
  expect(read(`---\nstatus: ${word}\n---\n`).status).toBe(status);
});

test('a folder gives the status only where the file does not', () => {
  expect(read('# A', 'a.md', ['in-progress']).status).toBe('doing');
  expect(read('---\nstatus: open\n---\n', 'a.md', ['done']).status).toBe('open');
});

test('a file with no front matter is read from its name, heading and first lines', () => {
  const text = '# 견적 보내기\n\n**Status:** Done\n- 담당: @writer\n\n## Notes\nPriority: high';
  expect(read(text, 'task-12 - 견적.md')).toMatchObject({
    id: 'task-12',
    title: '견적 보내기',
    status: 'done',
    owner: 'writer',
    priority: 'normal',
  });
  expect(read('', '2026-03-02-call.md').id).toBe('2026-03-02-call');
});

test('a file that was just made, and is still empty, does not start', () => {
  expect([read('\n').parked, read('Call the bank').parked]).toEqual([true, undefined]);
});

test('an id that looks like a number keeps its spelling', () => {
  expect(['007', '1.10'].map((id) => read(`---\nid: ${id}\n---\n`).id)).toEqual(['007', '1.10']);
});

test('a BOM, CRLF and capitalised keys change nothing', () => {
  const clean = read('---\nid: a\ntitle: T\nstatus: done\nblocked_by: [b]\n---\n');
  expect(
    read('\uFEFF---\r\nID: a\r\nTitle: T\r\nStatus: done\r\nBlocked-By: b\r\n---\r\n'),
  ).toEqual(clean);
});

test('dates are read in the usual spellings, and an ambiguous one is not guessed', () => {
  const spellings = [
    '2026-03-02',
    '2026/3/2',
    '2026년 3월 2일',
    '２０２６年３月２日',
    'March 2, 2026',
  ];
  expect(new Set(spellings.map(timeOf))).toEqual(new Set([new Date(2026, 2, 2).getTime()]));
  expect(timeOf('03/02/2026')).toBeUndefined();
});

test('a file that cannot be read is a card with its error, and is not edited', async () => {
  const conflict = '<<<<<<< HEAD\nstatus: done\n=======\nstatus: open\n>>>>>>> other\n';
  using board = boardWith({
    ...ticket('head', conflict),
    ...ticket('body', 'status: open', conflict),
    ...ticket('quoted', 'status: open', `\`\`\`\n${conflict}\`\`\`\n`),
    ...ticket('huge', 'status: open', 'x'.repeat(1024 * 1024)),
    'queue/euc-kr.md': Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]),
  });
  const problems = Object.fromEntries((await board.list()).map((row) => [row.id, row.problem]));
  expect(problems).toEqual({
    head: 'queue/head.md:4: It has an unresolved merge conflict.',
    body: 'queue/body.md:6: It has an unresolved merge conflict.',
    quoted: undefined,
    huge: expect.stringContaining('limit of 1 MiB'),
    'euc-kr': expect.stringContaining('not UTF-8'),
  });
  await expect(board.move('body', 'done')).rejects.toThrow('merge conflict');
});

test('a repeated id shows twice, and either ticket is reached by its file', async () => {
  using board = boardWith({ ...ticket('a'), 'queue/a-copy.md': '---\nid: a\n---\n' });
  expect(await board.list()).toHaveLength(2);
  await expect(board.move('a', 'done')).rejects.toThrow(/queue\/a-copy.md/);
  expect(await board.move('queue/a-copy.md', 'done')).toMatchObject({ status: 'done' });
});

test('a file with a decomposed Korean name is found by its composed id', async () => {
  using board = boardWith({ [`queue/${'견적'.normalize('NFD')}.md`]: '# 견적' });
  expect(await board.move('견적', 'done')).toMatchObject({ id: '견적', status: 'done' });
});

test('search wants every word, in any case or width, anywhere in the ticket', async () => {
  using board = boardWith({
    ...ticket('a', '', 'ＶＥＮＤＯＲ 見積もり'),
    ...ticket('b', '', 'vendor'),
  });
  expect(await board.run(listTickets, { text: '見積 vendor' })).toMatchObject([{ id: 'a' }]);
});

test('the queue folder is configurable, but nothing outside the workspace is read', async () => {
  using outside = scratchFolder({ 'secret.md': '# Secret' });
  using board = boardWith({ '.claude/desks.json': '{"queue": "할 일"}', '할 일/a.md': '# A' });
  symlinkSync(path.join(outside.path, 'secret.md'), path.join(board.path, '할 일/b.md'));
  expect(await board.run(showTicket, { id: 'b' })).toMatchObject({ status: 'broken', body: '' });
  expect(await board.run(showTicket, { id: 'a' })).toMatchObject({ title: 'A' });

  using escaping = boardWith({ '.claude/desks.json': '{"queue": "../elsewhere"}' });
  await expect(escaping.list()).rejects.toThrow('must be a folder inside');
});

test('folders nested past the limit are refused', async () => {
  using board = boardWith({ [`queue/${'a/'.repeat(9)}x.md`]: '' });
  await expect(board.list()).rejects.toThrow('more than 8 folders deep');
});

test('any text gives a card', () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom('---', 'id: [', 'status:', 'owner: {a: 1}', '# T'),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const { id, status } = read(lines.join('\n'));
      expect(id && status).toBeTruthy();
    }),
  );
});

test('a ticket is read whole whatever its size, and a pipe among them does not hold up the list', async () => {
  const sized = (bytes: number) => `${'x'.repeat(bytes - 13)}\n# The 끝.\n\n`;
  const sizes = [65_535, 65_536, 65_537, 200_000];
  using board = boardWith(Object.fromEntries(sizes.map((n) => [`queue/${n}.md`, sized(n)])));
  expect((await board.list()).map(({ title }) => title)).toEqual(sizes.map(() => 'The 끝.'));

  if (process.platform === 'win32') return;
  execFileSync('mkfifo', [path.join(board.path, 'queue/pipe.md')]);
  expect((await board.list()).find(({ id }) => id === 'pipe')?.problem).toMatch(/is not a file/);
});

test("Backlog.md's times are read as UTC, wherever the user is", async () => {
  vi.stubEnv('TZ', 'Asia/Seoul');
  onTestFinished(() => void vi.unstubAllEnvs());
  using board = boardWith(ticket('a', "created_date: '2027-01-02 16:29'"));
  expect(await board.list()).toMatchObject([{ created: Date.UTC(2027, 0, 2, 16, 29) }]);
});
