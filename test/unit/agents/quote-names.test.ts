import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBash } from '../../../src/agents/claude/bash';
import { withNamesQuoted } from '../../../src/agents/claude/quote-names';

test.each([
  ['mkdir -p out/결과 && wc -l 注文.csv', 'mkdir -p out/"결과" && wc -l "注文".csv'],
  ['echo 🎯 안녕 >> 메모.md; ls 결과/*.md', 'echo 🎯 "안녕" >> "메모".md; ls "결과"/*.md'],
])('%s gets quotes', (command, quoted) => {
  expect(withNamesQuoted(command, ['Bash(ls:*)'])).toBe(quoted);
});

test.each([
  'cat "주문 1.csv"',
  'cat <<끝\n$HOME 글\n끝',
  'python3 집계.py',
  'ls ~민지',
  'cat 가\u3000나',
  'cat 비밀.txt',
  'echo 가 "',
])('%s stays as it is', (command) => {
  expect(withNamesQuoted(command, ['Bash(cat 비밀*)'])).toBe(command);
});

test('the shell reads both alike', () => {
  const pieces = [
    '가',
    'メモ',
    'é',
    'a',
    ' ',
    ' ',
    '/',
    '.',
    "'나 다'",
    '"$PWD라"',
    '\\마',
    '{바,사}',
    '#',
  ];
  const words = fc.array(fc.constantFrom(...pieces), { maxLength: 10 });
  const bash = findBash(process.env)!;
  const run = (input: string) => execFileSync(bash, { input, encoding: 'utf8' });
  fc.assert(
    fc.property(words, (parts) => {
      const command = `printf '[%s]' ${parts.join('')}`;
      expect(run(withNamesQuoted(command, []))).toBe(run(command));
    }),
    { numRuns: 60 },
  );
});
