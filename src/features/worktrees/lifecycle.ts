import { existsSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { askGit, repositoryRoot } from '../../base/git';
import { makePrivateFolder } from '../../base/state';
import { copyIncluded, unchangedBorrowed } from './borrowed';
import { untrackedWork } from './ignored';
import type { Pair } from './pair';
import { branchOf } from './worktree';

/** Why work in `cwd` can have no worktree, if it cannot. */
export async function whyNoWorktree(cwd: string): Promise<string | undefined> {
  const top = repositoryRoot(cwd);
  if (top === undefined) return t('This folder is not a git repository.');
  if ((await askGit(cwd, ['--version'])) === undefined) return t('Git is not installed.');
  const committed = await askGit(cwd, ['ls-tree', '--name-only', 'HEAD']);
  if (committed === undefined || (committed === '' && top !== cwd)) {
    return t('Nothing in this folder has been committed yet.');
  }
  return undefined;
}

/** Makes the worktree, or mends one that was cut off, removed by hand, or left by a renamed folder. */
export async function checkOut(pair: Pair, formerPath: string): Promise<void> {
  const { team, own, worktree } = pair;
  makePrivateFolder(path.dirname(own.top));
  if (formerPath !== own.top && existsSync(formerPath)) renameSync(formerPath, own.top);
  if (worktree.settledAt !== undefined && existsSync(own.fileOf('.git'))) {
    if (formerPath !== own.top) await team.git(['worktree', 'repair', own.top]);
    return;
  }
  if (worktree.settledAt === undefined) rmSync(own.top, { recursive: true, force: true });
  if (!existsSync(own.top)) pair.update({ settledAt: undefined, borrowed: {}, conflicts: [] });
  const branch = branchOf(worktree);
  const isBegun = (await team.commitOf(`refs/heads/${branch}`)) !== undefined;
  const start = isBegun ? [own.top, branch] : ['--no-track', '-b', branch, own.top, 'HEAD'];
  // Twice, for git to forget an earlier one that it had locked while making it.
  await team.git(['worktree', 'add', '--quiet', '--force', '--force', ...start]);
  await copyIncluded(pair);
  pair.update({ settledAt: Date.now() });
}

/** What a worktree holds, as real paths, but for what tools make again. */
export interface Contents {
  files: string[];
  /** It holds a repository of its own, whose history no merge brings along. */
  hasRepository: boolean;
}

/** Whether removing the worktree and its branch would lose anything. */
export async function hasUnmergedWork(pair: Pair, contents: Contents): Promise<boolean> {
  const { team, own, worktree } = pair;
  const isThere = worktree.settledAt !== undefined && existsSync(own.top);
  const tips = [
    await team.commitOf(`refs/heads/${branchOf(worktree)}`),
    isThere && (await own.head()),
  ];
  const merged = ['HEAD', await team.commitOf(`refs/heads/${worktree.target}`)];
  const given = (commits: (string | false | undefined)[]): string[] =>
    commits.filter((one) => one !== false && one !== undefined);
  if (await team.git(['rev-list', '-1', ...given(tips), '--not', ...given(merged), '--']))
    return true;
  if (!isThere) return false;
  if (contents.hasRepository || existsSync(path.join(await own.gitFolder(), 'modules')))
    return true;
  const borrowed = new Set(unchangedBorrowed(pair));
  if ([...(await own.status()).keys()].some((name) => !borrowed.has(name))) return true;
  return (await untrackedWork(pair, contents.files)).length > 0;
}

/** Removes the worktree and its branch, with whatever is in them. */
export async function remove({ team, own, worktree }: Pair): Promise<void> {
  // With the folder gone first, git need not agree, nor the repository still be there.
  rmSync(own.top, { recursive: true, force: true, maxRetries: 5 });
  await askGit(team.top, ['worktree', 'remove', '--force', '--force', own.top]);
  await askGit(team.top, ['branch', '-D', branchOf(worktree)]);
}
