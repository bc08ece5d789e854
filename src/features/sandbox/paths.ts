import { existsSync, mkdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { entriesIn, makeFolder } from '../../base/folders';
import { isInside, realPath, statsOf } from '../../base/paths';
import { desksHome, sandboxFolder } from '../../base/state';
import { claudeConfigFolder } from '../../core/team/discovery';
import { handoffOf } from '../../core/team/handoff-file';
import { Ownership } from '../../core/team/ownership';
import type { Team } from '../../core/team/team';
import { WorktreePaths } from '../../core/team/worktree-paths';

/** Below the home folder. None holds programs that are on PATH, or settings. */
const toolCaches = [
  ...['.bun/install/cache', '.yarn/berry/cache', '.local/share/pnpm/store', 'Library/pnpm/store'],
  ...[
    '.cargo/registry',
    '.cargo/git',
    'go/pkg',
    '.gradle/caches',
    '.m2/repository',
    '.nuget/packages',
  ],
];

function userCache(env: NodeJS.ProcessEnv): string {
  const home = env.HOME ?? homedir();
  if (process.platform === 'darwin') return path.join(home, 'Library', 'Caches');
  return env.XDG_CACHE_HOME ?? path.join(home, '.cache');
}

/** Temporary files and tool caches. Only what exists can be opened, so the commonest are made. */
export function scratchPaths(team: Team, env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  const made = [path.join(home, '.npm'), userCache(env)];
  for (const folder of made) tryToMake(folder);
  const precious = [team.folder, home, desksHome(), claudeConfigFolder()].map(realPath);
  return [tmpdir(), '/tmp', ...made, ...toolCaches.map((cache) => path.join(home, cache))]
    .filter((folder) => existsSync(folder))
    .map(realPath)
    .filter((folder) => !precious.some((kept) => isInside(folder, kept)));
}

/** What Desks and Claude Code keep in the user's cache is code that runs outside the sandbox. */
export function ownCaches(env: NodeJS.ProcessEnv): string[] {
  const caches = ['desks', 'claude'].map((name) => path.join(userCache(env), name));
  for (const folder of caches) tryToMake(folder);
  return caches.filter((folder) => existsSync(folder)).map(realPath);
}

function tryToMake(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch {
    // A home folder that cannot be written has no caches.
  }
}

/** The private state of Desks, less what a desk works in. */
export function privatePaths(team: Team, state: string): string[] {
  const home = realPath(desksHome());
  const open = [
    sandboxFolder(),
    new WorktreePaths(team.folder).folder,
    team.folder,
    claudeConfigFolder(),
  ].map(realPath);
  const entries = entriesIn(home)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => path.join(home, name));
  const hidden = entries.filter((entry) => !open.some((kept) => isInside(entry, kept)));
  return hidden.some((entry) => isInside(entry, realPath(state)))
    ? hidden
    : [...hidden, realPath(state)];
}

export function ownershipOf(team: Team): Ownership {
  return Ownership.of(team, (desk) => {
    const { file, source } = handoffOf(team.folder, desk);
    return source === 'ambiguous' ? undefined : file;
  });
}

/** The team's setup and what other desks own, as they lie in the working folder `cwd`. */
export function guardedPaths(team: Team, desk: string, cwd: string): string[] {
  const original = new WorktreePaths(team.folder).originalOf(cwd);
  const here = (file: string): string =>
    original === cwd ? file : path.join(cwd, path.relative(original, file));
  const places = [
    ...[team.folder, original].map((folder) => ({
      place: path.join(folder, '.claude'),
      isFolder: true,
    })),
    ...team.files.map(({ file }) => ({ place: realPath(file), isFolder: false })),
    ...ownershipOf(team).wholePlacesOfOthers(desk),
  ].map(({ place, isFolder }) => ({ place: here(place), isFolder }));

  // Denying what does not exist would put a placeholder in its owner's way.
  for (const { place, isFolder } of places) {
    if (isFolder && isInside(cwd, place) && !existsSync(place)) makeFolder(place);
  }
  const gitLink = path.join(cwd, '.git');
  return outermost([
    ...places
      .map(({ place }) => place)
      .filter((place) => existsSync(place) && !isInside(place, cwd)),
    ...(statsOf(gitLink)?.isFile() ? [gitLink] : []),
  ]);
}

function outermost(paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((one) => !distinct.some((other) => other !== one && isInside(other, one)));
}
