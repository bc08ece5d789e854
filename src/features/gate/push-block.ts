import { chmodSync } from 'node:fs';
import path from 'node:path';
import { shellScript } from '../../base/script';
import { desksHome, isRehearsal, makePrivateFolder, stateFolder } from '../../base/state';
import { readText, writeText } from '../../base/text';
import type { Pusher } from './action';
import type { RemoteUrl } from './git';
import { approvedPush, ownCount, skipLfsPush, type Environment } from './push-variables';

const scheme = 'desk-gate';
/** Holds the rewrite of every URL, beside the helper. */
const catchAllFile = 'every-push.gitconfig';

/**
 * Variables that send every push, however deep in a script, to the remote helper in `helperFolder`.
 * Fetches and the repository's own configuration are left alone.
 */
export function pushBlock(
  env: Environment,
  remotes: readonly RemoteUrl[],
  helperFolder: string,
  platform = process.platform,
): Record<string, string> {
  const first = ownSettings(env);
  // Many Windows programs drop a variable that is empty, after which git refuses every command.
  const catchAll =
    platform === 'win32'
      ? { key: 'include.path', value: path.join(helperFolder, catchAllFile) }
      : rewriteOf({ url: '', isPushUrl: false });
  // The longest match wins, so each known URL is listed in full against the user's own rewrites.
  const settings = [catchAll, ...remotes.map(rewriteOf)];
  const pathName = pathNameIn(env);
  return {
    ...Object.fromEntries(
      settings.flatMap(({ key, value }, index) => [
        [`GIT_CONFIG_KEY_${first + index}`, key],
        [`GIT_CONFIG_VALUE_${first + index}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(first + settings.length),
    [ownCount]: String(first),
    [skipLfsPush]: '1',
    [pathName]: [env[pathName], helperFolder].filter(Boolean).join(path.delimiter),
  };
}

function ownSettings(env: Environment): number {
  return Number(env[ownCount] ?? env.GIT_CONFIG_COUNT) || 0;
}

function rewriteOf({ url, isPushUrl }: RemoteUrl): { key: string; value: string } {
  return { key: `url.${scheme}::${url}.${isPushUrl ? 'insteadOf' : 'pushInsteadOf'}`, value: url };
}

/** Windows spells it in any case. */
export function pathNameIn(env: Environment): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

/** The part of the block that must prevail over the repository's settings. It names no remote. */
export function coreOf(block: Record<string, string>): Record<string, string> {
  const first = block[ownCount] ?? '0';
  const names = ['GIT_CONFIG_COUNT', `GIT_CONFIG_KEY_${first}`, `GIT_CONFIG_VALUE_${first}`];
  return Object.fromEntries(names.map((name) => [name, block[name] ?? '']));
}

/** `command` with the block lifted for these pushers alone. The rest of it stays behind the block. */
export function lifted(command: string, pushers: readonly Pusher[], shell?: 'powershell'): string {
  // A plain number, which desks inherit: `$…` would hide the command from an older Claude Code's deny rules.
  const bypass = `GIT_CONFIG_COUNT=${ownSettings(process.env)} ${skipLfsPush}=0`;
  const lastFirst = pushers.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0));
  return lastFirst.reduce((text, { at, may }) => {
    if (shell) return `$env:${approvedPush} = '${may}'\n${text}`;
    const setting = may === 'bypass' ? bypass : `${approvedPush}=${may}`;
    if (at === undefined) return `export ${setting}\n${text}`;
    return `${text.slice(0, at)}${setting} ${text.slice(at)}`;
  }, command);
}

/** Writes the script by which git reaches `desks approvals carry`, and gives its folder. */
export function installHelper(folder: string, cli: string): string {
  const env = { DESKS_HOME: desksHome(), DESKS_REHEARSAL: isRehearsal() ? '1' : '0' };
  const words = [cli, '-C', folder, 'approvals', 'carry', '--'];
  // Git passes the remote's name, and then its address.
  const script = shellScript({ runtime: process.execPath, words, env }, '"$2"');
  const helperFolder = makePrivateFolder(path.join(stateFolder(folder), 'bin'));
  const file = path.join(helperFolder, `git-remote-${scheme}`);
  if (readText(file) !== script) writeText(file, script);
  chmodSync(file, 0o700);
  const catchAll = path.join(helperFolder, catchAllFile);
  if (!readText(catchAll)) writeText(catchAll, `[url "${scheme}::"]\n\tpushInsteadOf =\n`);
  return helperFolder;
}
