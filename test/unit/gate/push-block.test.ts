import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandEffects } from '../../../src/features/gate/command';
import { installHelper, lifted, pushBlock } from '../../../src/features/gate/push-block';
import { pushersOf } from '../../../src/features/gate/pushers';
import { OwnRules } from '../../../src/features/gate/rules/own';
import { unknown } from '../../../src/base/shell/words';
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

test.each([
  ['git push && python3 tidy.py', '<bypass> git push && python3 tidy.py'],
  ['echo 끝; env A=1 git push -f | tail', 'echo 끝; <bypass> env A=1 git push -f | tail'],
  ['git push a "$(./name)"; git push b', '<bypass> git push a "$(./name)"; <bypass> git push b'],
  ['echo "$(git push)" `git push`', 'echo "$(<bypass> git push)" `<bypass> git push`'],
  ['git push && $PYTHON tidy.py', '<bypass> git push && $PYTHON tidy.py'],
  ["ls; sh -c 'git push; ./tidy'", "ls; sh -c '<bypass> git push; ./tidy'"],
  ['sh -c "cd $A && git push"', '<bypass> sh -c "cd $A && git push"'],
  ['sh -c "git push $A; $B"', '<push> sh -c "git push $A; $B"'],
  ['sh -c "git push -f $A; ./tidy"', '<force-push> sh -c "git push -f $A; ./tidy"'],
  ['./tidy && npm publish', './tidy && <push> npm publish'],
  ["trap 'git push' EXIT", "trap '<bypass> git push' EXIT"],
  ['echo `git push \\$to`', 'export <push>\necho `git push \\$to`'],
  ['rm -rf old && ./tidy', 'rm -rf old && ./tidy'],
])('an approval lifts the block only for the part that was seen to push: %s', (command, marked) => {
  const effects = commandEffects(command, { cwd: unknown, env: {}, rules: new OwnRules() });
  const shown = lifted(command, pushersOf(effects))
    .replaceAll(/GIT_CONFIG_COUNT=\d+ GIT_LFS_SKIP_PUSH=0/g, '<bypass>')
    .replace(/DESKS_APPROVED_PUSH=(\S+)/g, '<$1>');
  expect(shown).toBe(marked);
});
