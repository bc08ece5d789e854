import { expect, test } from 'vitest';
import { readTicket } from '../../../src/features/queue/read-ticket';
import { boardWith } from './board';

const read = (text: string, file = 'queue/T-012-quotes.md') =>
  readTicket(text, { file, folders: [] });

test.each([
  '**Owner**: sourcing / **Status**: done (8 January)',
  '**Owner:** sourcing | **Status:** Done [8 January]',
  '**Owner**: sourcing, **Status**: **done**',
  '- Owner: sourcing (Kim) · Due: 9 January · Status: done (late, status: paid)',
  '**Created**: 2027/01/02 / **Status**: done / **Owner**: `sourcing`',
  '**담당**: sourcing / **상태**: 완료 (1월 8일)',
  '**담당자**: sourcing · **상태**: 완료(1월 8일)',
  '**担当**：sourcing ／ **ステータス**：完了（1月8日）',
  '担当：sourcing｜状態：完了【1月8日】',
])('%s is a finished ticket of that desk', (line) => {
  for (const end of ['\n', '\r\n']) {
    expect(read(['# Quotes', '', line, ''].join(end))).toMatchObject({
      owner: 'sourcing',
      status: 'done',
    });
  }
});

test('a slash in a name, and a label in prose, begin no field', () => {
  expect(read('Owner: app/legal / Status: todo')).toMatchObject({ owner: 'app/legal' });
  expect(read('Ask about their **status**: done or not?')).toMatchObject({ status: 'open' });
});

test('a remark in front matter is passed over, unless the status is unknown', () => {
  expect(read('---\nstatus: 完了（1月8日）\n---\n').status).toBe('done');
  expect(read('---\nstatus: QA (staging)\n---\n').status).toBe('QA (staging)');
});

test.each([
  ['# Queue\n\n# T-0123 Other\n\n# [T-012] Get quotes\n', '[T-012] Get quotes'],
  ['# 티켓\n\n## t-012: 견적 받기\n', 't-012: 견적 받기'],
  ['# Get quotes\n\n# Notes\n', 'Get quotes'],
])('of several headings, the one with the id is the title: %j', (text, title) => {
  expect(read(`${text}\n**Status**: done\n`)).toMatchObject({ title, status: 'done' });
});

test('a numbered section is not taken for the title', () => {
  expect(read('# Get quotes\n\n## 1. Background\n', 'queue/1-quotes.md').title).toBe('Get quotes');
});

test.each([
  '# A\n\n**Status**: done (8 January) / **Owner**: writer\n',
  '---\nstatus: done (8 January)\n---\n',
])('a move changes only the status, and keeps its remark: %j', async (text) => {
  using board = boardWith({ 'queue/a.md': text });
  await board.move('a', 'open');
  expect(board.text('queue/a.md')).toBe(text.replace('done', 'open'));
});
