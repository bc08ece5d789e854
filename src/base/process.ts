import { spawnSync, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { hasCode } from './errors';
import { shortHash } from './paths';

/** Names one process for good, as `<pid>-<start>`: a later process with the same pid differs. */
export type ProcessMark = string;

let own: ProcessMark | undefined;

export function ownMark(): ProcessMark {
  return (own ??= markOf(process.pid) ?? String(process.pid));
}

/** The mark of a process, or `undefined` if it has ended. */
export function markOf(pid: number): ProcessMark | undefined {
  const start = startOf(pid);
  return start === undefined ? undefined : `${pid}-${shortHash(start)}`;
}

export function pidOf(mark: ProcessMark): number {
  return Number.parseInt(mark, 10);
}

export function isAlive(mark: ProcessMark): boolean {
  const pid = pidOf(mark);
  return mark === own || (pid > 0 && markOf(pid) === mark);
}

export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended by itself.
  }
}

/** Ends a child. Windows has no signal that would let it end its own children, so they go with it. */
export function terminate(child: ChildProcess): void {
  if (process.platform === 'win32' && child.pid && child.exitCode === null && !child.signalCode) {
    spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
  }
  child.kill('SIGTERM');
}

/** When a process began, in epoch milliseconds. Only for Windows, whose marks lack it. It is slow. */
export function windowsStartTime(pid: number): number | undefined {
  if (process.platform !== 'win32') return undefined;
  const created = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate`;
  const script = `([DateTimeOffset]${created}).ToUnixTimeMilliseconds()`;
  const { status, stdout } = spawnSync('powershell', ['-NoProfile', '-Command', script], {
    encoding: 'utf8',
    timeout: 20_000,
    windowsHide: true,
  });
  return (status === 0 && Number(stdout)) || undefined;
}

function startOf(pid: number): string | undefined {
  if (!exists(pid)) return undefined;
  if (process.platform === 'linux') return linuxStart(pid);
  // Windows tells a start time only through PowerShell, which is too slow for a lock.
  if (process.platform === 'win32') return '';
  const { stdout, error } = spawnSync(
    '/bin/ps',
    ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)],
    {
      encoding: 'utf8',
      env: { LC_ALL: 'C', TZ: 'UTC' },
    },
  );
  if (error) throw error;
  const [state, ...start] = stdout.trim().split(/\s+/);
  return state && !state.startsWith('Z') ? start.join(' ') : undefined;
}

/** A negative number names a process group. */
export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

function linuxStart(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const isZombie = fields[0] === 'Z';
    return isZombie ? undefined : fields[19];
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined;
    throw error;
  }
}
