import { chmodSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, stateFolder } from '../files/state';
import { readText, writeText } from '../files/text';
import type { RemoteUrl } from './git';

type Environment = Readonly<Record<string, string | undefined>>;

const scheme = 'desk-gate';
/** How many of the `GIT_CONFIG_*` settings are the user's own. */
const ownCount = 'DESKS_GIT_CONFIG_COUNT';

/**
 * Variables that send every push, however deep in a script, to the remote helper in `helperFolder`.
 * Fetches and the repository's own configuration are left alone.
 */
export function pushBlock(
  env: Environment,
  remotes: readonly RemoteUrl[],
  helperFolder: string,
): Record<string, string> {
  const first = Number(env[ownCount] ?? env.GIT_CONFIG_COUNT) || 0;
  // The longest match wins, so each known URL is listed in full against the user's own rewrites.
  const settings = [...remotes, { url: '', isPushUrl: false }].map(({ url, isPushUrl }) => ({
    key: `url.${scheme}::${url}.${isPushUrl ? 'insteadOf' : 'pushInsteadOf'}`,
    url,
  }));
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return {
    ...Object.fromEntries(
      settings.flatMap(({ key, url }, index) => [
        [`GIT_CONFIG_KEY_${first + index}`, key],
        [`GIT_CONFIG_VALUE_${first + index}`, url],
      ]),
    ),
    GIT_CONFIG_COUNT: String(first + settings.length),
    [ownCount]: String(first),
    [pathName]: [env[pathName], helperFolder].filter(Boolean).join(path.delimiter),
  };
}

export function withoutPushBlock(env: Environment): Environment {
  return { ...env, GIT_CONFIG_COUNT: env[ownCount] ?? '0' };
}

/** A Bash command line that runs `command` with the block lifted, for that one call. */
export function lifted(command: string): string {
  return `export GIT_CONFIG_COUNT="$${ownCount}"\n${command}`;
}

/** Writes the script by which git reaches `desks gate carry`, and gives its folder. */
export function installHelper(folder: string, cli: string): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
  const command = [process.execPath, cli, '-C', folder].map(quoted).join(' ');
  const script = `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${command} gate carry -- "$2"\n`;
  const file = path.join(makePrivateFolder(path.join(stateFolder(folder), 'bin')), `git-remote-${scheme}`);
  if (readText(file) !== script) writeText(file, script);
  chmodSync(file, 0o700);
  return path.dirname(file);
}
