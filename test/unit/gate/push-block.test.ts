import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { installHelper, pushBlock } from '../../../src/gate/push-block';
import { scratchFolder } from '../../support/folder';

test('on Windows an unknown remote is blocked without any empty variable, which could get lost', () => {
  using folder = scratchFolder();
  const block = pushBlock(process.env, [], installHelper(folder.path, 'cli.js'), 'win32');
  const how = { cwd: folder.path, env: { ...process.env, ...block }, encoding: 'utf8' } as const;
  const git = (...args: string[]) => execFileSync('git', args, how).trim();
  git('init', '-q');
  git('remote', 'add', 'later', '../later.git');

  expect(Object.values(block)).not.toContain('');
  expect(git('remote', 'get-url', '--push', 'later')).toBe('desk-gate::../later.git');
  expect(git('remote', 'get-url', 'later')).toBe('../later.git');
});
