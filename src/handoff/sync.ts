import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hasCode, Refusal } from '../files/errors';
import { realPath } from '../files/paths';
import { stateFolder } from '../files/state';
import { Store } from '../files/store';

export const syncModes = ['off', 'commit', 'push'] as const;
export type SyncMode = (typeof syncModes)[number];

const settingSchema = z.object({ mode: z.enum(syncModes).default('off') });

/** Private, so that no file in a repository can turn on committing or pushing. */
export function syncStore(folder: string): Store<typeof settingSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-sync.json'), settingSchema);
}

export interface SyncRequest {
  /** A folder in the repository. */
  cwd: string;
  desk: string;
  /** Whether a changed file, given by its absolute path, is the desk's to commit. */
  isOwn: (file: string) => boolean;
  push: boolean;
  limitMs?: number;
}

type Git = (args: string[], input?: string) => Promise<string>;

const trailer = 'Desks-Sync';
const defaultLimitMs = 60_000;
const unfinished = [
  'MERGE_HEAD',
  'rebase-merge',
  'rebase-apply',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
];

/** Commits a desk's changed files and nothing else, whatever is staged. Gives their paths. */
export async function syncFiles(request: SyncRequest): Promise<string[]> {
  const { cwd, desk, isOwn, push, limitMs = defaultLimitMs } = request;
  const places = await runGit(cwd, ['rev-parse', '--show-toplevel', '--absolute-git-dir'], limitMs);
  const [top = cwd, gitFolder = ''] = places.split('\n').map((place) => realPath(place));
  const git: Git = (args, input) => runGit(top, args, limitMs, input);

  const status = await git([
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
  ]);
  const entries = status
    .split('\0')
    .filter(Boolean)
    .map((line) => ({ code: line.slice(0, 2), file: line.slice(3) }));
  const own = entries.filter(({ file }) => isOwn(path.join(top, file)));
  if (own.length === 0 && !push) return [];
  if (
    entries.some(({ code }) => /U|AA|DD/.test(code)) ||
    unfinished.some((name) => existsSync(path.join(gitFolder, name)))
  ) {
    throw new Refusal(
      t('A merge or rebase is unfinished. Resolve it, and the next sync catches up.'),
    );
  }
  const branch = (await git(['branch', '--show-current'])).trim();
  if (!branch) throw new Refusal(t('No branch is checked out.'));

  const files = own.map(({ file }) => file);
  const added = own.filter(({ code }) => code === '??').map(({ file }) => file);
  if (files.length > 0) await commit(git, desk, files, added);
  if (push) await pushOwnCommits(git, branch);
  return files;
}

async function commit(git: Git, desk: string, files: string[], added: string[]): Promise<void> {
  const withPaths = (args: string[], paths: string[]): Promise<string> =>
    git(
      [...args, '--pathspec-from-file=-', '--pathspec-file-nul'],
      paths.map((file) => `:(literal)${file}`).join('\0'),
    );
  const name = desk.replace(/\s+/g, ' ');
  if (added.length > 0) await withPaths(['add', '--intent-to-add'], added);
  try {
    await withPaths(
      ['commit', '--only', '-m', `Save the work of ${name}`, '-m', `${trailer}: ${name}`],
      files,
    );
  } catch (error) {
    if (added.length > 0) await withPaths(['reset', '--quiet'], added).catch(() => undefined);
    throw error;
  }
}

/** A push would also publish anyone else's commits on the branch, so with those it does not happen. */
async function pushOwnCommits(git: Git, branch: string): Promise<void> {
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
  const log = await git([
    'log',
    '-z',
    `--format=%H %(trailers:key=${trailer})`,
    `${upstream}..HEAD`,
  ]);
  const commits = log.split('\0').filter(Boolean);
  const [newest] = commits[0]?.split(' ') ?? [];
  if (!newest) return;
  if (commits.some((one) => !one.includes(trailer))) {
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

function runGit(cwd: string, args: string[], limitMs: number, input = ''): Promise<string> {
  const isWindows = process.platform === 'win32';
  const env = {
    ...process.env,
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GCM_INTERACTIVE: 'never',
  };
  // In a group of its own, it has no terminal at which to ask, and its hooks end with it.
  const child = spawn('git', args, { cwd, env, detached: !isWindows, windowsHide: true });
  const said = { out: '', error: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (said.out += text));
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (said.error = (said.error + text).slice(-2000)));
  child.stdin.on('error', () => undefined).end(input);

  return new Promise<string>((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(
        new Refusal(
          t(
            'git {0} did not finish in {1} seconds, and was stopped.',
            args[0] ?? '',
            limitMs / 1000,
          ),
        ),
      );
      try {
        if (child.pid) process.kill(isWindows ? child.pid : -child.pid);
      } catch (error) {
        if (!hasCode(error, 'ESRCH')) console.error(error);
      }
    }, limitMs);
    child.once('error', (error) =>
      reject(hasCode(error, 'ENOENT') ? new Refusal(t('Git is not installed.')) : error),
    );
    child.once('close', (code) => {
      clearTimeout(timer);
      if (code === 0) resolve(said.out);
      else reject(new Refusal(explained(args[0] ?? '', (said.error || said.out).trim())));
    });
  });
}

function explained(command: string, said: string): string {
  if (said.includes('not a git repository')) return t('This folder is not a git repository.');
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
  return t('git {0} failed: {1}', command, said);
}
