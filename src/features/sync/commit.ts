import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { isMerging } from '../../base/git';
import { refuseNewKeys } from '../secrets';
import { openRepository, type Git, type GitChange, type Repository } from './git';
import { OwnCommits } from './own-commits';
import { currentBranch, pushOwnCommits } from './remote';

export interface SyncRequest {
  /** The workspace. */
  folder: string;
  /** A folder in the repository. */
  cwd: string;
  /** Whose work it is. Without a desk, it is the board and the handoffs. */
  desk?: string;
  /** Whether a changed file, given by its absolute path in NFC, is to be committed. */
  isOwn: (file: string) => boolean;
  push: boolean;
  limitMs?: number;
}

export const trailer = 'Desks-Sync';

/** Commits some changed files and nothing else, whatever is staged. Gives their paths. */
export async function syncFiles(request: SyncRequest): Promise<string[]> {
  const { folder, cwd, desk, isOwn, push, limitMs } = request;
  const repository = await openRepository(cwd, limitMs);
  const { git } = repository;
  const changes = await repository.changes();
  const own = changes.filter(({ file }) => isOwn(file));
  if (own.length === 0 && !push) return [];
  refuseIfMerging(repository, changes);
  const branch = await currentBranch(git);
  await refuseNewKeys(
    folder,
    own.map(({ name }) => path.join(repository.top, name)),
  );

  const commits = new OwnCommits(folder, git);
  await commits.catchUp();
  if (own.length > 0) await commit(git, desk, own, commits);
  if (push) await pushOwnCommits(git, branch, commits);
  return own.map(({ name }) => name);
}

/** Stops a sync, before it has staged anything, where git is not ready for a commit. */
function refuseIfMerging({ gitFolder }: Repository, changes: GitChange[]): void {
  if (changes.some(({ code }) => /U|AA|DD/.test(code)) || isMerging(gitFolder)) {
    throw new Refusal(
      t('A merge or rebase is unfinished. Resolve it, and the next sync catches up.'),
    );
  }
}

/** The user's hooks always run. If one adds other files, the commit is taken back. */
async function commit(
  git: Git,
  desk: string | undefined,
  own: GitChange[],
  commits: OwnCommits,
): Promise<void> {
  const withPaths = (
    args: string[],
    changes: GitChange[],
    env?: Record<string, string>,
  ): Promise<string> =>
    git([...args, '--pathspec-from-file=-', '--pathspec-file-nul'], {
      input: changes.map(({ name }) => `:(literal)${name}`).join('\0'),
      env,
    });
  const author = desk?.replace(/\s+/g, ' ');
  const subject = author ? `Save the work of ${author}` : 'Save the board and the handoffs';
  const message = ['-m', subject, '-m', `${trailer}: ${author ?? 'board'}`];
  const added = own.filter(({ code }) => code === '??');
  const attempt = await commits.begin(own.map(({ name }) => name));
  if (added.length > 0) await withPaths(['add', '--intent-to-add'], added);
  try {
    const args = ['-c', 'core.logAllRefUpdates=true', 'commit', '--quiet', '--only', ...message];
    await withPaths(args, own, { GIT_REFLOG_ACTION: attempt.mark });
  } catch (error) {
    if (added.length > 0) await withPaths(['reset', '--quiet'], added).catch(() => undefined);
    throw error;
  }

  const made = await commits.settle(attempt);
  const [head, parent] = (await git(['rev-list', '--parents', '-1', 'HEAD'])).trim().split(' ');
  if (made?.isClean && made.id === head) return;
  if (!made || made.id !== head) {
    throw new Refusal(t('Committed, but a git hook added to it. Check that before you push.'));
  }
  await git(['update-ref', ...(parent ? ['HEAD', parent] : ['-d', 'HEAD']), made.id]);
  await withPaths(['reset', '--quiet'], own);
  throw new Refusal(
    t(
      'Not committed: a git hook adds files that are not those of {0}. Commit them yourself.',
      desk ?? 'Desks',
    ),
  );
}
