import { existsSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../base/folders';
import { askGit } from '../../base/git';
import { foldersUpFrom } from '../../core/team/discovery';
import type { Action } from './action';
import { resolved } from '../../base/path-patterns';

export interface RemoteUrl {
  url: string;
  /** Whether it is a `pushurl`, to which git applies no `pushInsteadOf`. */
  isPushUrl: boolean;
}

/** The remotes of the repository at `cwd`, and of those in or directly below `neighbours`. */
export async function remoteUrls(cwd: string, neighbours: string[]): Promise<RemoteUrl[]> {
  const hasGit = (folder: string): boolean => existsSync(path.join(folder, '.git'));
  // Most desks share one folder, which is listed only once.
  const nearby = [...new Set(neighbours)].flatMap(withSubfolders);
  const includes = [...new Set(nearby)]
    .filter((folder) => folder !== cwd && hasGit(folder))
    .flatMap((folder) => ['-c', `include.path=${path.join(folder, '.git', 'config')}`]);
  // On a Mac without git, running it would open an installer. A neighbour's broken file spoils only the second list.
  const lists = await Promise.all([
    foldersUpFrom(cwd).inherited.some(hasGit) ? configuredUrls(cwd, []) : [],
    includes.length > 0 ? configuredUrls(cwd, includes) : [],
  ]);
  return [...new Map(lists.flat().map((remote) => [JSON.stringify(remote), remote])).values()];
}

function withSubfolders(folder: string): string[] {
  const names = namesIn(folder);
  return [folder, ...names.map((name) => path.join(folder, name))];
}

async function configuredUrls(cwd: string, options: string[]): Promise<RemoteUrl[]> {
  const keys = '^remote\\..*\\.(push)?url$';
  const listed = await askGit(cwd, [...options, 'config', '-z', '--get-regexp', keys]);
  return (listed ?? '').split('\0').flatMap((entry) => {
    const [key = '', url] = entry.split('\n');
    return url ? [{ url, isPushUrl: key.endsWith('.pushurl') }] : [];
  });
}

/** A push with the address of its remote, so that an approval follows the address and not the name. */
export async function withAddress(action: Action): Promise<Action> {
  if (action.pushes?.remote === undefined) return action;
  const { repository } = action.pushes;
  const remote = action.pushes.remote || (await defaultRemote(repository));
  const urls = await askGit(repository, ['remote', 'get-url', '--push', '--all', '--', remote]);
  if (urls === undefined && !/[/:]/.test(remote)) return action;
  const addresses = (urls ?? remote).split('\n').map((url) => addressOf(url, repository));
  return { ...action, destination: addresses.join(', ') };
}

async function defaultRemote(cwd: string): Promise<string> {
  const branch = (await askGit(cwd, ['symbolic-ref', '-q', 'HEAD'])) ?? 'refs/heads/-';
  const [own, byDefault] = await Promise.all([
    askGit(cwd, ['for-each-ref', '--format=%(push:remotename)', branch]),
    askGit(cwd, ['config', 'remote.pushDefault']),
  ]);
  return own || byDefault || 'origin';
}

/** A remote's URL as it is shown and stored: with no credentials, and a path made absolute. */
export function addressOf(url: string, cwd: string): string {
  const isPath = path.isAbsolute(url) || !/^[^/]*:/.test(url);
  return isPath ? resolved(path.resolve(cwd, url)) : url.replace(/^(\w+:\/\/)[^/]*@/, '$1');
}
