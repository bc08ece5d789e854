import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { localTimestamp } from '../../../src/base/day';
import { readMoment } from '../../../src/features/delegation/dates';
import { readProgress } from '../../../src/features/delegation/progress';
import { requestText, withWaiting } from '../../../src/features/delegation/request';
import { readResult } from '../../../src/features/delegation/result';
import { scratchFolder } from '../../support/folder';

const request = { title: 'T', reading: [], file: 'a.md', resultFile: 'b.md', from: 'user', at: 0 };

describe('the status', () => {
  test.each([
    [
      'completed',
      [
        'completed',
        'Completed',
        'DONE',
        '"done"',
        '✅ done',
        '✔️',
        '완료',
        '完了',
        '완료'.normalize('NFD'),
        'ｄｏｎｅ',
      ],
    ],
    ['declined', ['declined', 'Aborted', "won't do", '거절', '辞退', '❌']],
    ['open', ['pending', 'In Progress', 'in_progress', '미완료', '未完了', '']],
    ['unclear', ['not done', 'almost completed', 'comp', '???']],
  ])('is %s in any ordinary spelling', (state, words) => {
    const states = words.map((word) => readProgress(`---\nStatus: ${word}\n---\nTask`).state);
    expect(states).toEqual(words.map(() => state));
  });

  test('no part of a file that is being written is taken for another answer', () => {
    const text = '---\nstatus: completed\nreview_output: out/result.md\n---\nTask';
    for (let length = 0; length < text.length; length++) {
      const progress = readProgress(text.slice(0, length));
      if (progress.state !== 'unclear') expect(progress).toMatchObject({ output: 'out/result.md' });
    }
  });

  test('whatever the task says, a new request is open, and stays so through a wait', () => {
    const piece = fc.constantFrom(
      '---\n',
      'status: done\n',
      '> a <!-- desks:waiting -->\n',
      '$&',
      '가',
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, minLength: 1 }), (task) => {
        const text = requestText({ ...request, task, until: 60_000 });
        const later = withWaiting(text, { state: 'timed-out', at: 60_000 }, 'a.md');
        expect([readProgress(text).state, readProgress(later).state]).toEqual(['open', 'open']);
        expect(later).toContain(task.trim());
        expect(later).not.toMatch(/Someone is waiting|waiting_until/);
      }),
    );
  });
});

describe('the time of completion', () => {
  test.each([
    '2027-01-02 15:04',
    '2027-01-02T15:04:00',
    '2027/1/2 3:04 PM',
    '2027. 1. 2. 오후 3:04',
    '2027년 1월 2일 오후 3시 4분',
    '２０２７年１月２日 午後3時04分',
    'January 2nd, 2027 at 3:04 PM',
    '2 Jan 2027 15:04',
  ])('%s is local time', (written) => {
    expect(readMoment(written)).toBe(new Date(2027, 0, 2, 15, 4).getTime());
  });

  test.each(['2027-01-02T06:04:00.000Z', '2027-01-02T15:04:00+09:00', '2027-01-02 15:04 KST'])(
    '%s keeps its zone',
    (written) => expect(readMoment(written)).toBe(Date.UTC(2027, 0, 2, 6, 4)),
  );

  test.each(['01/02/2027 15:04', '2027-01-02', 'just now'])('%s is not guessed at', (written) => {
    expect(readMoment(written)).toBeUndefined();
  });

  test('what Desks writes reads back', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1e9, max: 2e9 }), (seconds) => {
        expect(readMoment(localTimestamp(seconds * 1000))).toBe(seconds * 1000);
      }),
    );
  });
});

describe('the result', () => {
  const read = (folder: string, output: string) => readResult(folder, 'ops/active/a.md', output);

  test('is found however its path is written', () => {
    using folder = scratchFolder({ 'ops/결과.md': '\uFEFFOne\r\nTwo\r\n' });
    const absolute = path.join(folder.path, 'ops/결과.md');
    const url = pathToFileURL(absolute).href;
    const relative = [
      './ops/결과.md',
      'ops\\결과.md',
      '../결과.md',
      '`ops/결과.md`',
      '[r](ops/결과.md)',
    ];
    for (const output of [...relative, 'ops/결과.md'.normalize('NFD'), absolute, url]) {
      expect(read(folder.path, output)).toEqual({ file: 'ops/결과.md', preview: 'One\nTwo' });
    }
  });

  test('is not read outside the workspace, even through a link', () => {
    using outer = scratchFolder({ 'private.md': 'secret', 'work/a.md': '' });
    const folder = path.join(outer.path, 'work');
    symlinkSync(outer.path, path.join(folder, 'link'), 'junction');
    for (const output of [
      '../private.md',
      'link/private.md',
      path.join(outer.path, 'private.md'),
    ]) {
      expect(read(folder, output)).toEqual({ missing: expect.stringContaining('outside') });
    }
  });

  test('is missing while its folder is empty', () => {
    using folder = scratchFolder({ 'out/full/a.md': '' });
    mkdirSync(path.join(folder.path, 'out/empty'));
    expect(read(folder.path, 'out/full')).toEqual({ file: 'out/full', preview: '' });
    expect(read(folder.path, 'out/empty')).toMatchObject({ missing: 'out/empty is empty.' });
  });

  test('has a bounded preview, and none if it is not text', () => {
    using folder = scratchFolder({
      'long.md': '가'.repeat(1e6),
      'a.pdf': Uint8Array.of(37, 0, 255),
    });
    expect(read(folder.path, 'long.md')).toMatchObject({ preview: '가'.repeat(5461) });
    expect(read(folder.path, 'a.pdf')).toEqual({ file: 'a.pdf', preview: '' });
  });
});
