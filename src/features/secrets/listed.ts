import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import picomatch from 'picomatch';
import { folded, isAtOrBelow, resolved } from '../../base/path-patterns';
import { typedPath } from '../../base/paths';
import type { Desk, Team } from '../../core/team/team';
import { hasKeyFileName } from './key-files';
import { filesBelow } from './walk';

/** One entry of a desk's `secrets`. A bare word such as `keys` may name a variable or a folder, so it counts as both. */
export interface Secret {
  written: string;
  desk: Desk;
  variable?: string;
  /** The real paths that it names and that exist. */
  paths: string[];
}

function secretsOf(desk: Desk): Secret[] {
  return (desk.desk.secrets ?? []).map((written) => ({
    written,
    desk,
    variable: /^\$?\{?([A-Za-z_]\w*)\}?$/.exec(written.trim())?.[1],
    paths: pathsNamed(written.trim(), desk.cwd),
  }));
}

export function teamSecrets(team: Team): Secret[] {
  return team.desks.flatMap(secretsOf);
}

export function listsSecret(desk: Desk, file: string): boolean {
  return secretsOf(desk).some(({ paths }) => paths.some((place) => holds(place, resolved(file))));
}

/** What other desks list, and this one does not. */
export function withheldFrom(team: Team, desk: Desk): { variables: string[]; paths: string[] } {
  const all = teamSecrets(team);
  const own = secretsOf(desk);
  const ownPaths = own.flatMap(({ paths }) => paths);
  const withoutOwn = (file: string): string[] => {
    if (ownPaths.some((mine) => holds(mine, file))) return [];
    const isShared = ownPaths.some((mine) => holds(file, mine));
    return isShared ? filesBelow(file).flatMap(withoutOwn) : [file];
  };
  const variables = all
    .flatMap(({ variable }) => variable ?? [])
    .filter((name) => !own.some(({ variable }) => variable === name));
  const paths = all.flatMap(({ paths }) => paths).flatMap(withoutOwn);
  return { variables: [...new Set(variables)], paths: [...new Set(paths)] };
}

/** Whether the user would be asked before this desk opens a file. */
export function isKeptFrom(team: Team, desk: Desk, file: string): boolean {
  return hasKeyFileName(file) || withheldFrom(team, desk).paths.some((place) => holds(place, file));
}

/** Whether `file` is `place` or lies in it, however a file system may spell them. */
export function holds(place: string, file: string): boolean {
  return isAtOrBelow(folded(place), folded(file));
}

export function absolutePath(written: string, cwd: string): string {
  return typedPath(
    cwd,
    written.replace(/^~(?=[\\/]|$)/, () => homedir()),
  );
}

function pathsNamed(written: string, cwd: string): string[] {
  const file = absolutePath(written, cwd);
  if (written === '') return [];
  if (existsSync(file)) return [resolved(file)];
  const { isGlob, base, glob } = picomatch.scan(written.replaceAll('\\', '/'));
  if (!isGlob) return [];
  const folder = absolutePath(base, cwd);
  const fits = picomatch(glob, { dot: true, nocase: true, windows: true });
  return filesBelow(folder)
    .filter((found) => fits(path.relative(folder, found)))
    .map(resolved);
}

/** The entries that protect nothing. */
export function missingSecrets(desk: Desk): string[] {
  return secretsOf(desk)
    .filter(({ variable, paths }) => variable === undefined && paths.length === 0)
    .map(({ written }) => written);
}
