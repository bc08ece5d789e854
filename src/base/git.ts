import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { hasCode, Refusal } from './errors';
import { signal } from './process';

export interface GitOptions {
  /** Standard input. */
  input?: string | Uint8Array;
  /** Added to this process's environment. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Git and its hooks are stopped after this long. A minute by default. */
  limitMs?: number;
  /** For a helper that git itself started: no limit, and the caller's terminal, prompts and stderr. */
  isAttended?: boolean;
}

/** Git ran, and ended with an exit code other than 0. */
export class GitError extends Refusal {
  constructor(
    command: string,
    readonly exitCode: number | null,
    readonly stdout: string,
    /** The end of what it complained of, in English. */
    readonly complaint: string,
  ) {
    super(
      complaint.includes('not a git repository')
        ? t('This folder is not a git repository.')
        : t('git {0} failed: {1}', command, complaint),
    );
  }
}

/** Nobody is there to answer a prompt, and messages are matched in English. */
const unattended = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GCM_INTERACTIVE: 'never',
};
const maxComplaintLength = 2000;

/** Runs git in `cwd` and gives what it prints. Throws a `Refusal`, which may be a `GitError`. */
export async function runGit(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString();
}

/** What git prints, trimmed, or `undefined` if it fails or there is no git. For quick questions. */
export function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  return runGit(cwd, args, { limitMs: 5000 }).then(
    (output) => output.trim(),
    () => undefined,
  );
}

/** As `askGit`, for a caller that cannot wait. It holds the process up, so it is for rare questions. */
export function askGitNow(cwd: string, args: string[]): string | undefined {
  if (repositoryRoot(cwd) === undefined || args.some((arg) => arg.includes('\0'))) return undefined;
  const env = { ...process.env, ...unattended };
  const ran = spawnSync('git', args, {
    cwd,
    env,
    encoding: 'utf8',
    timeout: 2000,
    windowsHide: true,
  });
  return ran.status === 0 ? ran.stdout.trim() : undefined;
}

/** Splits what git prints with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** The nearest folder, from this one up, that has a `.git`. Git is not started. */
export function repositoryRoot(folder: string): string | undefined {
  if (!path.isAbsolute(folder) || !existsSync(folder)) return undefined;
  const at = path.resolve(folder);
  if (existsSync(path.join(at, '.git'))) return at;
  return path.dirname(at) === at ? undefined : repositoryRoot(path.dirname(at));
}

/** Whether a merge, rebase, cherry-pick or revert waits for its conflicts to be settled. */
export function isMerging(gitFolder: string): boolean {
  return ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'].some(
    (name) => existsSync(path.join(gitFolder, name)),
  );
}

function gitBytes(cwd: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { input = '', limitMs = 60_000, isAttended = false } = options;
  const command = args.find((arg, at) => /^[a-z]/.test(arg) && args[at - 1] !== '-c') ?? '';
  const env = { ...process.env, ...(isAttended ? {} : unattended), ...options.env };
  // In a group of its own, it has no terminal at which to ask, and its hooks end with it.
  const detached = !isAttended && process.platform !== 'win32';
  const child = spawn('git', args, { cwd, env, detached, windowsHide: true });

  const chunks: Buffer[] = [];
  let stderr = '';
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Buffer>((resolve, reject) => {
    child.once('error', (error) => {
      const isMissing = hasCode(error, 'ENOENT') && existsSync(cwd);
      reject(isMissing ? new Refusal(t('Git is not installed.')) : error);
    });
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-maxComplaintLength);
      if (isAttended) process.stderr.write(text);
    });
    // Git may end without reading its input; its exit code tells how it went.
    child.stdin.on('error', () => undefined).end(input);
    child.once('close', (code) => {
      const output = Buffer.concat(chunks);
      if (code === 0) return resolve(output);
      const stdout = output.toString();
      const complaint = (stderr || stdout.slice(-maxComplaintLength)).trim();
      reject(new GitError(command, code, stdout, complaint));
    });
    if (isAttended) return;
    timer = setTimeout(() => {
      const seconds = limitMs / 1000;
      reject(
        new Refusal(t('git {0} did not finish in {1} seconds, and was stopped.', command, seconds)),
      );
      if (child.pid) signal(detached ? -child.pid : child.pid, 'SIGTERM');
    }, limitMs);
  }).finally(() => clearTimeout(timer));
}
