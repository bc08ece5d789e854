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
  /** The uncommitted files, as they are now. */
  changes(): Promise<GitChange[]>;
}

/** The remote or the folder has moved on during a sync, which may work if it begins again. */
export class Overtaken extends Refusal {
  constructor(
    message: string,
    /** Whether git refused to move a branch to a commit that does not follow from it. */
    readonly isRejected = false,
  ) {
    super(message);
  }
}

/** The repository around `cwd`. Each git command is stopped after `limitMs`. */
export async function openRepository(cwd: string, limitMs = 60_000): Promise<Repository> {
  const places = await runGit(cwd, ['rev-parse', '--show-toplevel', '--absolute-git-dir'], {
    limitMs,
  });
  const [top = cwd, gitFolder = ''] = places.split('\n').map((place) => realPath(place));
  const git: Git = (args, options) => runGit(top, args, { ...options, limitMs }).catch(explain);
  return { git, top, gitFolder, changes: () => changesIn(git, top) };
}

async function changesIn(git: Git, top: string): Promise<GitChange[]> {
  const status = await git([
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
  ]);
  return fieldsOf(status).map((line): GitChange => {
    const name = line.slice(3);
    return { code: line.slice(0, 2), name, file: path.join(top, name).normalize() };
  });
}

/** Says what a failure means for a sync. */
function explain(error: unknown): never {
  if (!(error instanceof GitError)) throw error;
  const said = error.complaint;
  const isRejected = /\[rejected\].*(?:fetch first|non-fast-forward)/.test(said);
  // Two computers that push at the same moment meet at the remote's own lock.
  if (isRejected || /\[remote rejected\].*(?:update ref|lock|old value)/.test(said)) {
    throw new Overtaken(
      t(
        'Committed, but not pushed: the remote has newer commits. Pull them, and the next sync pushes.',
      ),
      isRejected,
    );
  }
  if (/would be overwritten|Not possible to fast-forward|cannot lock ref/.test(said)) {
    throw new Overtaken(error.message);
  }
  if (/\.lock['"]?: File exists/.test(said)) {
    throw new Refusal(
      t('Another git process holds a lock on the repository. The next sync tries again.'),
    );
  }
  if (
    /unable to access|Could not (?:read from remote|resolve)|could not read Username/.test(said)
  ) {
    const [cause = ''] = said.split('\n', 1);
    throw new Refusal(
      t('Committed, but the remote cannot be reached or needs a sign-in: {0}', cause),
    );
  }
  throw error;
}
