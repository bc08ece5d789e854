import { spawn, type ChildProcess } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { t } from '@vscode/l10n';
import { parse } from 'unbash';
import { terminate } from '../../base/process';
import { shellWord } from '../../base/script';
import type { SandboxedScript } from '../../core/agent/agent';
import type { CheckResult } from './lifecycle';

export interface Check {
  /** The gate and the permission rules read a check as Bash, so no other shell may run it. */
  bash: string;
  command: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  seconds?: number;
  /** Runs it in the sandbox, and gives its exit code. */
  inSandbox?: (run: Omit<SandboxedScript, 'mayConnect'>) => Promise<number>;
  /** Ends the command, and rejects. */
  signal: AbortSignal;
}

const defaultSeconds = 600;
const maxSeconds = 3600;
/** Added to a check's limit, which should not be used up before it has begun. */
const sandboxStartMs = 5000;
const sliceMs = 100;
const keptStart = 2000;
const keptEnd = 6000;

/*
 * Runs "$0" -c "$1" beside a watchdog that ends the whole process group once the pipe on descriptor
 * 3 closes. So nothing outlives the check, even if the office is killed outright.
 */
const withWatchdog = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$0" -c "$1" 3<&- 2>&1';

/** Runs a ticket's check, in Bash as its owner's commands would be. */
export function runCheck(check: Check): Promise<CheckResult> {
  const { signal } = check;
  signal.throwIfAborted();
  const seconds = Math.min(Math.max(check.seconds ?? defaultSeconds, 0.1), maxSeconds);
  const script = failingAtAnyLine(check.command);
  if (check.inSandbox) return runInSandbox(check.inSandbox, script, seconds, signal);
  const child = start({ ...check, command: script });
  const output = new Excerpt();
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => output.add(text));
  }

  let isLate = false;
  const stop = (): void => end(child);
  const cancelLimit = afterAwake(seconds * 1000, () => {
    isLate = true;
    stop();
  });
  signal.addEventListener('abort', stop);
  child.once('exit', () => {
    cancelLimit();
    stop();
    // A daemon that left the group may keep the pipes open for good.
    setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), 1000).unref();
  });

  return new Promise<CheckResult>((resolve, reject) => {
    child.once('error', reject).once('close', (code, killedBy) => {
      const how = code === null ? t('killed by {0}', String(killedBy)) : t('exit code {0}', code);
      const ending = isLate ? t('no end within {0} s', seconds) : how;
      if (signal.aborted) reject(signal.reason as Error);
      else resolve({ passed: code === 0 && !isLate, ending, output: output.text() });
    });
  }).finally(() => {
    cancelLimit();
    signal.removeEventListener('abort', stop);
  });
}

async function runInSandbox(
  run: NonNullable<Check['inSandbox']>,
  script: string,
  seconds: number,
  calledOff: AbortSignal,
): Promise<CheckResult> {
  const output = new Excerpt();
  const late = new AbortController();
  const cancelLimit = afterAwake(seconds * 1000 + sandboxStartMs, () => late.abort());
  try {
    const signal = AbortSignal.any([calledOff, late.signal]);
    const code = await run({ script, signal, onOutput: (text) => output.add(text) });
    return { passed: code === 0, ending: t('exit code {0}', code), output: output.text() };
  } catch (error) {
    if (calledOff.aborted || !late.signal.aborted) throw error;
    return { passed: false, ending: t('no end within {0} s', seconds), output: output.text() };
  } finally {
    cancelLimit();
  }
}

/** A timer made of short ones, so that a sleep of the machine counts as only one of them. */
function afterAwake(ms: number, call: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number): void => {
    timer = setTimeout(
      () => (left > sliceMs ? wait(left - sliceMs) : call()),
      Math.min(left, sliceMs),
    );
  };
  wait(ms);
  return () => clearTimeout(timer);
}

/** Bash reports only a script's last command, and `set -e` overlooks a failed `! a` or `a && b`. */
function failingAtAnyLine(script: string): string {
  const starts = parse(script)
    .commands.filter(
      ({ pos }, at, all) => at > 0 && script.slice(all[at - 1]?.end, pos).includes('\n'),
    )
    .map(({ pos }) => pos);
  if (starts.length === 0) return script;
  const guarded = [0, ...starts].map((from, at) => {
    const step = script.slice(from, starts[at]);
    const why = t('This line failed: {0}', /^\s*([^\s#].*)/m.exec(step)?.[1] ?? '');
    return `${step}\n(exit $?) || { set -- $?; printf '%s\\n' ${shellWord(why)}; exit "$1"; }\n`;
  });
  return guarded.join('');
}

function start({ bash, command, cwd, env }: Check): ChildProcess {
  if (process.platform === 'win32') {
    // On its command line, Git Bash would halve doubled backslashes.
    return spawn(bash, ['-c', 'eval "$DESKS_CHECK" 2>&1'], {
      cwd,
      env: { ...env, DESKS_CHECK: command },
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  }
  return spawn('/bin/sh', ['-c', withWatchdog, bash, command], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
}

function end(child: ChildProcess): void {
  if (process.platform === 'win32') terminate(child);
  else child.stdio[3]?.destroy();
}

/** The start and the end of an output of any length. */
class Excerpt {
  private start = '';
  private end = '';
  private length = 0;

  add(text: string): void {
    const room = keptStart - this.start.length;
    this.start += text.slice(0, room);
    this.end = (this.end + text.slice(room)).slice(-keptEnd);
    this.length += text.length;
  }

  text(): string {
    const omitted = this.length - this.start.length - this.end.length;
    const gap = omitted > 0 ? `\n[… ${t('{0} characters left out', omitted)} …]\n` : '';
    return stripVTControlCharacters(this.start + gap + this.end).replace(/[^\P{Cc}\t\n\r]/gu, '');
  }
}
