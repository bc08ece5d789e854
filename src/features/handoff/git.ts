import { spawn } from 'node:child_process';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { hasCode, Refusal } from '../../base/errors';
import { realPath } from '../../base/paths';

export type Git = (args: string[], input?: string) => Promise<string>;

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
  gitFolder: string;
  changes: GitChange[];
}

/** The repository around `cwd`, as it is now. Each git command is stopped after `limitMs`. */
export async function openRepository(cwd: string, limitMs = 60_000): Promise<Repository> {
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
  const changes = fieldsOf(status).map((line): GitChange => {
    const name = line.slice(3);
    return { code: line.slice(0, 2), name, file: path.join(top, name).normalize() };
  });
  return { git, gitFolder, changes };
}

/** Splits what git prints with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split('\0').filter(Boolean);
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
