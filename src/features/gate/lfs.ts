import { existsSync } from 'node:fs';
import path from 'node:path';
import { askGit, GitError, runGit } from '../../base/git';
import { withoutPushBlock } from './push-variables';

/** Uploads the large files of approved commits, which Git LFS's own hook was told to leave. */
export async function pushLargeFiles(url: string, commits: readonly string[]): Promise<boolean> {
  if (commits.length === 0 || !(await hasLargeFiles())) return true;
  const options = { env: withoutPushBlock(process.env), isAttended: true };
  try {
    // A remote's name brings its own LFS settings, and what it is known to have.
    const remotes = (await runGit('.', ['remote', '-v'], options)).split('\n');
    const remote = remotes.find((line) => line.endsWith(`\t${url} (push)`))?.split('\t')[0];
    await runGit('.', ['lfs', 'push', '--', remote ?? url, ...commits], options);
    return true;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}

async function hasLargeFiles(): Promise<boolean> {
  const gitFolder = await runGit('.', ['rev-parse', '--git-common-dir']);
  const storage = (await askGit('.', ['config', 'lfs.storage'])) ?? 'lfs';
  return existsSync(path.resolve(gitFolder.trim(), storage, 'objects'));
}
