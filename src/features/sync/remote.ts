import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { Overtaken, type Git } from './git';
import type { OwnCommits } from './own-commits';

interface Upstream {
  /** This repository's copy of the remote branch. */
  upstream: string;
  remote: string;
  /** The branch's name on the remote. */
  target: string;
}

export async function currentBranch(git: Git): Promise<string> {
  const branch = (await git(['branch', '--show-current'])).trim();
  if (!branch) throw new Refusal(t('No branch is checked out.'));
  return branch;
}

/** Gives the name of the copy that it has brought up to date. */
export async function fetchUpstream(git: Git): Promise<string> {
  const { upstream, remote, target } = await upstreamOf(git, await currentBranch(git));
  const only = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--refmap='];
  // Unforced, so that commits which someone has taken off the remote are not pushed back to it.
  await git(['fetch', ...only, '--', remote, `${target}:${upstream}`]).catch((error: unknown) => {
    if (!(error instanceof Overtaken && error.isRejected)) throw error;
    throw new Refusal(t("The remote's history was rewritten. Pull it yourself, and sync goes on."));
  });
  return upstream;
}

/** A push would also publish anyone else's commits on the branch, so with those it does not happen. */
export async function pushOwnCommits(git: Git, branch: string, own: OwnCommits): Promise<void> {
  const { upstream, remote, target } = await upstreamOf(git, branch);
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

async function upstreamOf(git: Git, branch: string): Promise<Upstream> {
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
  return { upstream, remote, target };
}
