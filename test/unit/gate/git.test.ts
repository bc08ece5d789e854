import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scratchFolder } from '../../support/folder';
import { withRemote } from '../../support/remote';
import { judgeIn } from './judging';

const home = scratchFolder({ 'shop/data/a.csv': '', 'shop/docs/a.md': '' });
afterAll(() => home[Symbol.dispose]());
const shop = path.join(home.path, 'shop');
const { git } = withRemote(shop, home.path);
git('branch', 'docs');
git('pack-refs', '--all');
git('branch', 'loose');
git('worktree', 'add', 'merging');
git('-C', 'merging', 'update-ref', 'MERGE_HEAD', 'HEAD');
const { actions, bash, kinds } = judgeIn(shop);

test.each([
  'git checkout --theirs .',
  'git checkout --pathspec-from-file list',
  'git checkout -B main origin/main',
  'git checkout -B docs',
  'git switch -C loose origin/main',
  'git branch -f main HEAD~3',
  'git branch -M loose',
  'git update-ref refs/heads/main HEAD~3',
  'git -C merging checkout -B loose HEAD~1',
  'cd "$REPO" && git checkout -B main origin/main',
])('what discards work or commits is held: %s', (command) => {
  expect(kinds(command)).toEqual(['delete']);
});

test.each([
  'git checkout docs',
  'git checkout -B fresh',
  'git checkout -B fresh origin/main',
  'git checkout -B main',
  'git checkout -B "report-$(date +%F)"',
  'git switch -C fresh',
  'git branch -f fresh HEAD~3',
  'git branch -M main',
  'git branch -M loose renamed',
  'git -C merging checkout --theirs .',
  'cd merging && git restore --ours -- a.md',
])('changing branch and settling a conflict pass: %s', (command) => {
  expect(kinds(command)).toEqual([]);
});

test.each([
  ['git checkout data', ['data']],
  ['git checkout --conflict merge data', ['data']],
  ['git checkout main docs', ['docs']],
  ['git checkout docs', []],
])('%s discards %j, since git takes a branch before a folder', (command, expected) => {
  expect(bash(command).fileEffects.map(({ file }) => path.basename(file))).toEqual(expected);
});

test('a standing approval of a reset is for one repository', () => {
  const destination = (command: string) => actions('Bash', { command })[0]?.destination;
  expect(destination('git -C merging reset --hard')).not.toBe(destination('git reset --hard'));
  expect(destination('git -C . reset --hard')).toBe(destination('git reset --hard'));
});
