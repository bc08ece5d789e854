import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Refusal } from '../../base/errors';
import { fieldsOf, isMerging } from '../../base/git';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { openRepository, type Git, type GitChange } from './git';

export const syncModes = ['off', 'commit', 'push'] as const;
export type SyncMode = (typeof syncModes)[number];

const settingSchema = z.object({ mode: z.enum(syncModes).default('off') });

/** Private, so that no file in a repository can turn on committing or pushing. */
export function syncStore(folder: string): Store<typeof settingSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-sync.json'), settingSchema);
}

const commitsSchema = z.object({ prints: z.array(z.string()).default([]) });

/** The fingerprints of the commits that sync made. A commit's own message proves nothing. */
function commitsStore(folder: string): Store<typeof commitsSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-commits.json'), commitsSchema);
}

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

interface Head {
  id: string;
  parent: string | undefined;
  /** Whether it has sync's trailer. */
  isSync: boolean;
  /** Whether it changes a file that is not the desk's. */
  hasOthers: boolean;
}

const trailer = 'Desks-Sync';
const keptPrints = 5000;
/** Unlike `git show`, this prints the same whatever the user has configured. */
const describe = ['diff-tree', '-r', '-z', '--root'];

/** Commits a desk's changed files and nothing else, whatever is staged. Gives their paths. */
export async function syncFiles(request: SyncRequest): Promise<string[]> {
  const { folder, cwd, desk, isOwn, push, limitMs } = request;
  const { git, gitFolder, changes } = await openRepository(cwd, limitMs);
  const own = changes.filter(({ file }) => isOwn(file));
  if (own.length === 0 && !push) return [];
  if (changes.some(({ code }) => /U|AA|DD/.test(code)) || isMerging(gitFolder)) {
    throw new Refusal(
      t('A merge or rebase is unfinished. Resolve it, and the next sync catches up.'),
    );
  }
  const branch = (await git(['branch', '--show-current'])).trim();
  if (!branch) throw new Refusal(t('No branch is checked out.'));

  const made = commitsStore(folder);
  if (own.length > 0) {
    const print = await fingerprint(git, await commit(git, desk, own));
    await made.update(({ prints }) => ({ prints: [...prints, print].slice(-keptPrints) }));
  }
  if (push) await pushOwnCommits(git, branch, made.read().prints);
  return own.map(({ name }) => name);
}

/** Gives the new commit, once it is seen to hold no other file. */
async function commit(git: Git, desk: string, own: GitChange[]): Promise<string> {
  const withPaths = (args: string[], changes: GitChange[]): Promise<string> =>
    git(
      [...args, '--pathspec-from-file=-', '--pathspec-file-nul'],
      changes.map(({ name }) => `:(literal)${name}`).join('\0'),
    );
  const author = desk.replace(/\s+/g, ' ');
  const message = ['-m', `Save the work of ${author}`, '-m', `${trailer}: ${author}`];
  const added = own.filter(({ code }) => code === '??');
  if (added.length > 0) await withPaths(['add', '--intent-to-add'], added);
  try {
    await withPaths(['commit', '--only', ...message], own);
  } catch (error) {
    if (added.length > 0) await withPaths(['reset', '--quiet'], added).catch(() => undefined);
    throw error;
  }

  let head = await headOf(git, own);
  if (head.isSync && head.hasOthers) {
    // A hook staged more. It has passed the desk's files, so those are committed again without it.
    const { id, parent } = head;
    await git(['update-ref', ...(parent ? ['HEAD', parent] : ['-d', 'HEAD']), id]);
    await withPaths(['commit', '--only', '--no-verify', '--reuse-message', id], own);
    head = await headOf(git, own);
  }
  if (head.isSync && !head.hasOthers) return head.id;
  throw new Refusal(t('Committed, but a git hook added to it. Check that before you push.'));
}

async function headOf(git: Git, own: GitChange[]): Promise<Head> {
  const format = `--format=%H%x00%P%x00%(trailers:key=${trailer})`;
  const [id = '', parent, mark] = (
    await git([...describe, '--always', '-s', format, 'HEAD'])
  ).split('\0');
  const files = fieldsOf(await git([...describe, '--no-commit-id', '--name-only', id]));
  const names = new Set(own.map(({ name }) => name));
  const isSync = mark?.includes(trailer) === true;
  return { id, parent, isSync, hasOthers: files.some((file) => !names.has(file)) };
}

/** Of a commit's message and changes, so that it outlasts a rebase but not an amendment. */
async function fingerprint(git: Git, id: string): Promise<string> {
  return shortHash(await git([...describe, '--format=%B', id]));
}

/** A push would also publish anyone else's commits on the branch, so with those it does not happen. */
async function pushOwnCommits(git: Git, branch: string, prints: string[]): Promise<void> {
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
    if (prints.includes(await fingerprint(git, id))) continue;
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
