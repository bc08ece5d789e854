import { expect, test } from 'vitest';
import { beginsWithAny, prefixesOf } from '../../../src/features/gate/prefixes';

test.each([
  ['npm run build -- --watch', ['npm run build']],
  ['git commit -m "Add prices"', ['git commit']],
  ['gh pr view 12', ['gh pr view']],
  ['pandoc 보고서.md -o a.pdf', ['pandoc']],
  ['python3 report.py --month 1', ['python3 report.py --month']],
  ['npx tsc', ['npx tsc']],
  ['npm ci && npm test', ['npm ci', 'npm test']],
  ['git --version', []],
  ['node -p 1', []],
  ['python3', []],
  ['psql shop', []],
  ['sh -c "ls"', []],
  ['ls $(pwd)', []],
  ['ls > list.txt', []],
])('%s can be allowed as %j', (line, expected) => {
  expect(prefixesOf(line).map((words) => words.join(' '))).toEqual(expected);
});

test.each([
  ['npm test -- a.ts', true],
  ['npm test && npm test -- b', true],
  ['npm testing', false],
  ['npm test; rm a', false],
  ['npm test $(rm a)', false],
  ['npm test > a', false],
  ['NODE_OPTIONS=x npm test', false],
])('"npm test …" covers %s: %s', (line, expected) => {
  expect(beginsWithAny(line, [['npm', 'test']])).toBe(expected);
});
