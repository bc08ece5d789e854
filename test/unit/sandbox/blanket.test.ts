import { expect, test } from 'vitest';
import { isOnlyBlanketAllowed } from '../../../src/agents/claude/bash-rules';
import { isBlanket } from '../../../src/base/shell/harmless';

test.each([
  '*',
  'python3 *',
  'python:*',
  'npm run *',
  'npx *',
  'uv run python *',
  'psql -h db *',
  '/bin/sh -c *',
  './scripts/*',
  'python*',
])('%s leaves open what is run', (pattern) => expect(isBlanket(pattern)).toBe(true));

test.each([
  'npm test *',
  'npm run build:*',
  'python3 report.py *',
  'git add *',
  'psql -c "select 1"',
  'pytest *',
])('%s is narrow', (pattern) => expect(isBlanket(pattern)).toBe(false));

test.each([
  ['git status && ls', false],
  ['npm test', false],
  ['npm test && node pay.js', true],
  ['ls > notes.txt', true],
  ['git diff --output=../x', true],
  ['cat "$(node pay.js)"', true],
])(
  'in bypass mode with a narrow rule, whether only the mode speaks for %s is %s',
  (command, expected) => {
    expect(isOnlyBlanketAllowed(command, ['Bash(npm test)'], 'bypassPermissions')).toBe(expected);
  },
);
