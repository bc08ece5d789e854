import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { fieldsOf, GitError, runGit, type GitOptions } from '../../base/git';
import { realPath } from '../../base/paths';

export type Git = (args: string[], options?: Pick<GitOptions, 'input' | 'env'>) => Promise<string>;

/** A file that differs from the last commit. */
export interface GitChange {
  /** Git's two letters of status. */
  code: string;
  /** As git names it, from the top of the repository. */
  name: string;
  /** Absolute, in NFC. */
  file: string;
}

export interface Repository {
  git: Git;
  top: string;
  gitFolder: string;
  changes: GitChange[];
}

/** The repository around `cwd`, as it is now. Each git command is stopped after `limitMs`. */
export async function openRepository(cwd: string, limitMs = 60_000): Promise<Repository> {
  const places = await runGit(cwd, ['rev-parse', '--show-toplevel', '--absolute-git-dir'], {
    limitMs,
  });
  const [top = cwd, gitFolder = ''] = places.split('\n').map((place) => realPath(place));
  const git: Git = (args, options) => runGit(top, args, { ...options, limitMs }).catch(explain);
  const status = await git([
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
  ]);
  const changes = fieldsOf(status).map((line): GitChange => {
    const name = line.slice(3);
    return { code: line.slice(0, 2), name, file: path.join(top, name).normalize() };
  });
  return { git, top, gitFolder, changes };
}

/** Says what a failure means for a sync. */
function explain(error: unknown): never {
  const advice = error instanceof GitError ? adviceFor(error.complaint) : undefined;
  throw advice === undefined ? error : new Refusal(advice);
}

function adviceFor(said: string): string | undefined {
  if (/\.lock['"]?: File exists/.test(said)) {
    return t('Another git process holds a lock on the repository. The next sync tries again.');
  }
  if (/\[rejected\].*(?:fetch first|non-fast-forward)/.test(said)) {
    return t(
      'Committed, but not pushed: the remote has newer commits. Pull them, and the next sync pushes.',
    );
  }
  if (
    /unable to access|Could not (?:read from remote|resolve)|could not read Username/.test(said)
  ) {
    return t(
      'Committed, but the remote cannot be reached or needs a sign-in: {0}',
      said.split('\n', 1)[0] ?? '',
    );
  }
  return undefined;
}
