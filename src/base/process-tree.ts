import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { writing } from './errors';
import { namesIn } from './folders';
import { exists, isAlive, ownMark } from './process';
import { shellWord } from './script';
import { desksHome, makePrivateFolder } from './state';

const pruneEveryMs = 5000;
const watchdogLimitMs = 3000;

/*
 * Waits until its input closes, which it also does when this process is killed outright. Then it
 * ends each process group that has a file in the folder "$0", by force after two seconds. It does
 * not wait for zombies, which a container's first process may be slow to reap.
 */
const watchdog = `
signal() {
  found=1
  for file in "$0"/[0-9]*; do
    group=\${file##*/}
    [ "$group" -gt 1 ] && kill -s "$1" -- "-$group" && found=0 || rm -f "$file"
  done
  return $found
}
only_zombies() {
  all=$(ps -A -o pgid= -o stat=) || return
  for file in "$0"/[0-9]*; do
    echo "$all" | grep -q "^ *\${file##*/}  *[^Z ]" && return 1
  done
  return 0
}
read _
signal TERM
tries=0
while [ $tries -lt 40 ] && signal 0 && ! only_zombies; do sleep 0.05; tries=$((tries + 1)); done
signal KILL
rm -rf "$0"
`;

const treesFolder = (): string => path.join(desksHome(), 'process-trees');

/**
 * A program and all the commands that it starts, which end with it and with this process. Commands
 * lead process groups of their own, and lose their parent when it is killed, so each says who it is.
 * Not for Windows, which ends a process's children with it.
 */
export class ProcessTree {
  private readonly folder: string;

  constructor() {
    const prefix = path.join(makePrivateFolder(treesFolder()), `${ownMark()}.`);
    this.folder = writing(prefix, () => mkdtempSync(prefix));
  }

  /** Writes a script for each command's shell to run first, which goes on to the file `next` and the line `last`. Gives its path. */
  joinScript(next?: string, last = ''): string {
    const file = path.join(this.folder, 'join.sh');
    const steps = [`{ true >| ${shellWord(this.folder)}/$$; } 2>/dev/null || true`];
    if (next) steps.push(`if [ -f ${shellWord(next)} ]; then . ${shellWord(next)}; fi`);
    writing(file, () => writeFileSync(file, [...steps, last].join('\n')));
    return file;
  }

  /** `root` must be detached. Settles once it has ended, and all the rest after it. */
  watch(root: ChildProcess): Promise<void> {
    const guard = spawn('/bin/sh', ['-c', watchdog, this.folder], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const pruning = setInterval(() => this.prune(), pruneEveryMs).unref();
    const end = (): void => {
      clearInterval(pruning);
      guard.stdin.destroy();
    };
    root.once('exit', end).once('error', end);
    try {
      if (root.pid) writeFileSync(path.join(this.folder, String(root.pid)), '');
    } catch {
      // One that the watchdog does not know of could outlive this process.
      root.kill('SIGKILL');
    }
    return new Promise((resolve) =>
      guard.once('exit', () => resolve()).once('error', () => resolve()),
    );
  }

  /** The number of a group that has ended may go to a stranger's, in time. */
  private prune(): void {
    for (const name of namesIn(this.folder)) {
      const hasEnded = Number(name) > 1 && !exists(-Number(name));
      if (hasEnded) rmSync(path.join(this.folder, name), { force: true });
    }
  }
}

/** The process groups of the commands that still run in the tree whose root has this id. */
export function commandGroupsOf(root: number): number[] {
  const groups = namesIn(treesFolder())
    .filter((name) => name.startsWith(`${ownMark()}.`))
    .map((name) => namesIn(path.join(treesFolder(), name)).map(Number))
    .find((members) => members.includes(root));
  return (groups ?? []).filter((group) => group > 1 && group !== root && exists(-group));
}

/** Waits for the watchdogs of killed processes, and clears what a restart of the machine left. */
export async function awaitOrphanedTrees(): Promise<void> {
  const orphaned = (): string[] =>
    namesIn(treesFolder()).filter((name) => !isAlive(name.split('.')[0] ?? ''));
  const deadline = performance.now() + watchdogLimitMs;
  while (orphaned().length > 0 && performance.now() < deadline) await delay(20);
  for (const name of orphaned()) {
    rmSync(path.join(treesFolder(), name), { recursive: true, force: true });
  }
}
