import { expect, test } from 'vitest';
import { table } from '../../../src/cli/print';

test.each([
  ['소싱팀', 6],
  ['소싱팀'.normalize('NFD'), 6],
  ['ガイド'.normalize('NFD'), 6],
  ['請求書、𠮷', 10],
  ['ｻﾝﾌﾟﾙ', 5],
  ['✅😀', 4],
  ['café → ￥', 9],
])('a table gives %s its %i cells of the terminal', (text, cells) => {
  const rows = [
    [text, '|'],
    ['', '|'],
  ];
  expect(table(rows)).toBe(`${text}  |\n${' '.repeat(cells)}  |`);
});
