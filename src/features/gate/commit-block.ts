import { chmodSync, rmSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { hookVariable } from '../../agents';
import { isInside } from '../../base/paths';
import { shellWord } from '../../base/script';
import { desksHome, makePrivateFolder, stateFolder } from '../../base/state';
import { readText, writeText } from '../../base/text';
import { pathNameIn } from './push-block';

/*
 * The usual hook commits everything and then pushes. With only its push stopped, it would still
 * commit every desk's half-done work, and handoff sync pushes nothing on top of such commits.
 * Claude Code cannot turn one hook off, so a stand-in for git refuses to add and commit in hooks.
 */

/** How a hook's error begins where it is Desks that made it fail. */
export const stoppedByDesks = 'Desks has stopped';

/** Writes the stand-in on account of one hook, and gives the variable that puts it in force. */
export function commitBlock(
  folder: string,
  hookId: string,
  env: Readonly<Record<string, string>>,
): Record<string, string> {
  const pathName = pathNameIn(env);
  const folders = (env[pathName] ?? '').split(path.delimiter);
  // Only a git that is none of ours, and that no repository can choose.
  const others = folders.filter((one) => path.isAbsolute(one) && !isInside(desksHome(), one));
  const git = which.sync('git', { path: others.join(path.delimiter), nothrow: true });
  if (!git) return {};

  const home = makePrivateFolder(standInFolder(folder, hookId));
  const [file, script] = [path.join(home, 'git'), standIn(git)];
  if (readText(file) !== script) writeText(file, script);
  chmodSync(file, 0o700);
  return { [pathName]: [home, ...folders].join(path.delimiter) };
}

/** It holds at once, also for the desks that are awake. */
export function liftCommitBlock(folder: string, hookId: string): void {
  rmSync(standInFolder(folder, hookId), { recursive: true, force: true });
}

function standInFolder(folder: string, hookId: string): string {
  return path.join(stateFolder(folder), 'hooks', hookId);
}

function standIn(git: string): string {
  return `#!/bin/sh
option=
[ -z "$${hookVariable}" ] || for word; do
  case $option in -C | -c | --git-dir | --work-tree) option=; continue ;; esac
  case $word in
    add | commit) echo '${stoppedByDesks} the commit of this hook.' >&2; exit 1 ;;
    -*) option=$word ;;
    *) break ;;
  esac
done
exec ${shellWord(git)} "$@"
`;
}
