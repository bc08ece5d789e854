import { existsSync, lstatSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isPlaceholder, placeholderNames } from '../../agents';
import { askGit, repositoryRoot } from '../../base/git';
import { shortHash } from '../../base/paths';
import { isHarmless } from '../../base/shell/harmless';
import { plainCommands } from '../../base/shell/plain';
import { makePrivateFolder, sandboxFolder } from '../../base/state';
import { readText, writeText } from '../../base/text';
import type { Spec } from '../../core/agent/spec';

/** Adds to the settings that git takes from a process's variables. */
export function addGitSetting({ env, pinnedEnv }: Spec, key: string, value: string): void {
  const index = Number(env.GIT_CONFIG_COUNT) || 0;
  env[`GIT_CONFIG_KEY_${index}`] = key;
  env[`GIT_CONFIG_VALUE_${index}`] = value;
  env.GIT_CONFIG_COUNT = pinnedEnv.GIT_CONFIG_COUNT = String(index + 1);
}

/** Writes the user's own excludes, with the placeholders at which `git add -A` would fail. Gives the file. */
export async function excludesFor({ cwd, env }: Spec): Promise<string> {
  const root = repositoryRoot(cwd) ?? cwd;
  const configFolder = env.XDG_CONFIG_HOME ?? path.join(env.HOME ?? homedir(), '.config');
  const own =
    (await askGit(cwd, ['config', '--path', 'core.excludesFile'])) ??
    path.join(configFolder, 'git', 'ignore');
  const patterns = placeholderNames
    .map((name) => path.join(cwd, name))
    .filter((file) => !existsSync(file) || isPlaceholderAt(file))
    .map((file) => `/${path.relative(root, file).replace(/[\\*?[]/g, '\\$&')}`);
  const file = path.join(makePrivateFolder(sandboxFolder()), `${shortHash(cwd)}.gitignore`);
  const text = [readText(path.resolve(root, own)) ?? '', ...patterns, ''].join('\n');
  if (readText(file) !== text) writeText(file, text);
  return file;
}

/** Git would take a placeholder for the list of submodules, and warn at each fetch that it is denied. */
export function passOverAbsentSubmodules(spec: Spec): void {
  const file = path.join(spec.cwd, '.gitmodules');
  if (existsSync(path.join(spec.cwd, '.git')) && (!existsSync(file) || isPlaceholderAt(file)))
    addGitSetting(spec, 'fetch.recurseSubmodules', 'false');
}

/** A process that was killed in the middle of a command leaves its placeholders. */
export function removePlaceholders(cwd: string): void {
  for (const file of placeholderNames.map((name) => path.join(cwd, name))) {
    if (isPlaceholderAt(file)) rmSync(file, { force: true });
  }
}

function isPlaceholderAt(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && isPlaceholder(stats);
}

/** What a commit writes, where the repository's `.git` lies outside the working folder. */
export async function historyPaths(
  cwd: string,
): Promise<{ writable: string[]; readOnly: string[] }> {
  const isApart =
    repositoryRoot(cwd) &&
    !lstatSync(path.join(cwd, '.git'), { throwIfNoEntry: false })?.isDirectory();
  const common =
    isApart && (await askGit(cwd, ['rev-parse', '--path-format=absolute', '--git-common-dir']));
  if (!common) return { writable: [], readOnly: [] };
  const own = (await askGit(cwd, ['rev-parse', '--absolute-git-dir'])) ?? common;
  // These name programs that git would later run outside the sandbox.
  const settings = [
    ...['config', 'hooks'].map((name) => path.join(common, name)),
    ...['commondir', 'config.worktree'].map((name) => path.join(own, name)),
  ];
  return { writable: [common], readOnly: settings.filter((file) => existsSync(file)) };
}

export function isLocalRemote(url: string): boolean {
  return url.startsWith('file:') || !/^[^/]*:/.test(url);
}

export function isSshRemote(url: string): boolean {
  return url.startsWith('ssh:') || /^[^/:]+:(?!\/\/|:)/.test(url);
}

/** Such a command is all that the user has approved, and `git push -u` must write git's settings. */
export function onlyPushes(command: string): boolean {
  const isPush = ([program, ...rest]: string[]): boolean =>
    program === 'git' && rest[rest[0] === '-C' ? 2 : 0] === 'push';
  return plainCommands(command)?.every((words) => isPush(words) || isHarmless(words)) ?? false;
}
