import path from 'node:path';
import { expect, test } from 'vitest';
import { keysInCommits } from '../../../src/features/secrets';
import { scratchFolder, writeFiles } from '../../support/folder';
import { keys } from '../../support/keys';
import { withRemote } from '../../support/remote';

test('commits are searched for the keys that they add, also where a later one takes it out', async () => {
  using scratch = scratchFolder({ 'shop/old.md': keys.stripe, 'home/.keep': '' });
  const folder = path.join(scratch.path, 'shop');
  const { git, commit } = withRemote(folder, path.join(scratch.path, 'home'));
  const save = (files) => {
    writeFiles(folder, files);
    git('add', '.');
    commit();
    return git('rev-parse', 'HEAD');
  };
  const pushed = save({});
  save({ '메모 1.md': `키는${keys.github}`, 'site/tls.txt': keys.privatekey, 'old.md': 'gone' });
  save({ '메모 1.md': 'gone', 'plain.md': 'apron' });
  expect((await keysInCommits(folder, folder, [`${pushed}..HEAD`, '--'])).sort()).toEqual([
    'site/tls.txt (privatekey)',
    '메모 1.md (github)',
  ]);
});
