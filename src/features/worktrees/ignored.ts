import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../base/folders';
import { statsOf } from '../../base/paths';
import { WorktreePaths } from '../../core/team/worktree-paths';
import { unchangedBorrowed } from './borrowed';
import { areAlike, copy, isBehindLink, linkStatsOf } from './files';
import type { Pair } from './pair';

/* Work may lie in files that git ignores, and that no merge would bring along. */

const keptMs = 30 * 24 * 3_600_000;
/** No worktree's name has a dot. */
const spareFolder = '.not-merged';

/** Of the real paths `files`, the names of those that git does not track and that the team's folder lacks. */
export async function untrackedWork(pair: Pair, files: readonly string[]): Promise<string[]> {
  const { own, team, worktree } = pair;
  const tracked = await own.names(['ls-files', '-z']);
  const known = new Set([...tracked, ...unchangedBorrowed(pair)].map((name) => name.normalize()));
  const isNew = (name: string): boolean =>
    (linkStatsOf(own.fileOf(name))?.ctimeMs ?? 0) > (worktree.settledAt ?? 0);
  return files
    .map((file) => own.nameOf(file))
    .filter((name) => !known.has(name.normalize()) && isNew(name))
    .filter((name) => !areAlike(own.fileOf(name), team.fileOf(name)));
}

/** Whether copying this file to the team's folder would replace nothing there. */
export function hasRoomFor({ team }: Pair, name: string): boolean {
  const file = team.fileOf(name);
  const above = name
    .split('/')
    .map((_, depth, parts) => team.fileOf(parts.slice(0, depth).join('/')));
  return !linkStatsOf(file) && !isBehindLink(file) && !above.some((at) => statsOf(at)?.isFile());
}

/** Keeps files that cannot be merged for 30 days, in the folder that it gives. */
export function keepSpare(pair: Pair, names: readonly string[]): string {
  const spare = path.join(new WorktreePaths(pair.folder).folder, spareFolder, pair.worktree.name);
  for (const name of names) copy(pair.own.fileOf(name), path.join(spare, name));
  return spare;
}

/** Takes what was written since the last commit out of the worktree. `made` are the new files' real paths. */
export async function setAsideWritten(pair: Pair, made: readonly string[]): Promise<string[]> {
  const { own } = pair;
  const borrowed = new Set(unchangedBorrowed(pair));
  const differing = await own.differing('--ignore-submodules', 'HEAD');
  const edited = differing.filter((name) => !borrowed.has(name));
  const names = [...new Set([...edited, ...made.map((file) => own.nameOf(file))])];
  keepSpare(pair, names);
  for (const file of made) rmSync(file, { force: true });
  await own.onFiles(['restore', '--source=HEAD', '--staged', '--worktree'], edited);
  return names;
}

export function pruneSpares(folder: string, now: number): void {
  const spares = path.join(new WorktreePaths(folder).folder, spareFolder);
  for (const name of namesIn(spares)) {
    const spare = path.join(spares, name);
    const files = readdirSync(spare, { recursive: true, encoding: 'utf8' });
    const isOld = (file: string): boolean =>
      now - (linkStatsOf(path.join(spare, file))?.mtimeMs ?? 0) > keptMs;
    if (files.every(isOld)) rmSync(spare, { recursive: true, force: true });
  }
}
