import { cpSync } from 'node:fs';
import path from 'node:path';
import { runGit } from '../src/base/git';
import { root } from './project';

/** Copies the sample team to `folder`, as a git repository with one commit. */
export async function layOutSample(folder: string): Promise<void> {
  cpSync(path.join(root, 'sample'), folder, { recursive: true });
  // The user's own hooks, signing key and templates have no part in a throwaway repository.
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  for (const args of [
    ['init', '--initial-branch=main'],
    ['config', 'user.name', 'Tea shop'],
    ['config', 'user.email', 'shop@example.invalid'],
    ['add', '--all'],
    ['commit', '--message=Open the tea shop'],
  ]) {
    await runGit(folder, args, { env });
  }
}
