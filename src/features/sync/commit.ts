import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { isMerging } from '../../base/git';
import { refuseNewKeys } from '../secrets';
import { openRepository, type Git, type GitChange, type Repository } from './git';
import { OwnCommits } from './own-commits';

export interface SyncRequest {
  /** The workspace. */
  folder: string;
  /** A folder in the repository. */
  cwd: string;
  desk: string;
  /** Whether a changed file, given by its absolute path in NFC, is the desk's to commit. */
  isOwn: (file: string) => boolean;
  push: boolean;
  limitMs?: number;
}

const trailer = 'Desks-Sync';

/** Commits a desk's changed files and nothing else, whatever is staged. Gives their paths. */
export async function syncFiles(request: SyncRequest): Promise<string[]> {
  const { folder, cwd, desk, isOwn, push, limitMs } = request;
  const repository = await openRepository(cwd, limitMs);
  const { git, changes } = repository;
  const own = changes.filter(({ file }) => isOwn(file));
  if (own.length === 0 && !push) return [];
  const branch = (await git(['branch', '--show-current'])).trim();
  refuseIfUnsafe({ ...repository, branch });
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
function refuseIfUnsafe(sync: Repository & { branch: string }): void {
  if (sync.changes.some(({ code }) => /U|AA|DD/.test(code)) || isMerging(sync.gitFolder)) {
    throw new Refusal(
      t('A merge or rebase is unfinished. Resolve it, and the next sync catches up.'),
    );
  }
  if (!sync.branch) throw new Refusal(t('No branch is checked out.'));
}

/** The user's hooks always run. If one adds other files, the commit is taken back. */
async function commit(
  git: Git,
  desk: string,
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
  const author = desk.replace(/\s+/g, ' ');
  const message = ['-m', `Save the work of ${author}`, '-m', `${trailer}: ${author}`];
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
      desk,
    ),
  );
}

/** A push would also publish anyone else's commits on the branch, so with those it does not happen. */
async function pushOwnCommits(git: Git, branch: string, own: OwnCommits): Promise<void> {
  const format = '--format=%(upstream)%00%(upstream:remotename)%00%(upstream:remoteref)';
  const [upstream, remote, target] = (await git(['for-each-ref', format, `refs/heads/${branch}`]))
    .trim()
    .split('\0');
  if (!upstream || !remote || !target) {
    throw new Refusal(
      t(
        'Committed, but not pushed: the branch {0} has no upstream. Push it once yourself.',
        branch,
      ),
    );
  }
  if (target !== `refs/heads/${branch}`) {
    throw new Refusal(
      t(
        'Committed, but not pushed: the branch {0} follows {1}, which has another name. Push it yourself.',
        branch,
        upstream.replace(/^refs\/\w+\//, ''),
      ),
    );
  }
  const commits = (await git(['rev-list', `${upstream}..HEAD`])).split('\n').filter(Boolean);
  const [newest] = commits;
  if (!newest) return;
  for (const id of commits) {
    if (await own.includes(id)) continue;
    throw new Refusal(
      t('Committed, but not pushed: the branch has other unpushed commits. Push those yourself.'),
    );
  }
  await git([
    'push',
    '--no-follow-tags',
    '--recurse-submodules=no',
    '--',
    remote,
    `${newest}:${target}`,
  ]);
}
