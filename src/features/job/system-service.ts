import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import which from 'which';
import { messageOf, Refusal } from '../../base/errors';
import { realPath } from '../../base/paths';
import { desksHome } from '../../base/state';
import { writeText } from '../../base/text';
import { serviceDefinition, type ServiceDefinition } from './service-definition';

/** What a service inherits. No key or token is among them: its file is not a place for secrets. */
const carriedOver = [
  'DESKS_CLAUDE',
  'DESKS_LANGUAGE',
  'CLAUDE_CONFIG_DIR',
  'LANG',
  'LC_ALL',
  'SHELL',
  'TZ',
];

/** Has the system run `desks service run` for this folder at each sign-in. Gives the file's path. */
export async function installService(folder: string, cli: string): Promise<string> {
  const definition = definitionFor(folder);
  const text = definition.text({
    command: [runtime(), cli, '-C', folder, 'service', 'run'],
    env: serviceEnvironment(process.env),
  });
  await uninstallService(folder);
  writeText(definition.file, text);
  try {
    for (const command of definition.start) await run(command);
  } catch (error) {
    await uninstallService(folder);
    throw error;
  }
  return definition.file;
}

/** Gives `false` if there was no service. An office that is running goes on. */
export async function uninstallService(folder: string): Promise<boolean> {
  const { file, stop, forget } = definitionFor(folder);
  if (!existsSync(file)) return false;
  // The manager objects if it does not know the service, which is the state that is wanted.
  await run(stop).catch(() => undefined);
  rmSync(file);
  if (forget) await run(forget).catch(() => undefined);
  return true;
}

/** Service managers start with a bare PATH, on which desks would find neither Claude Code nor git. */
function serviceEnvironment(env: NodeJS.ProcessEnv): Record<string, string> {
  const folders = [
    ...(env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
    path.join(homedir(), '.local', 'bin'),
    '/opt/homebrew/bin',
    '/usr/local/bin',
    '/usr/bin',
    '/bin',
  ];
  return {
    PATH: [...new Set(folders)].join(path.delimiter),
    DESKS_HOME: desksHome(),
    ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    ...Object.fromEntries(carriedOver.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
  };
}

/** A package manager's link on PATH outlasts the versioned folder that it points to. */
function runtime(): string {
  const links = which.sync('node', { all: true, nothrow: true }) ?? [];
  // Version managers make links that last only as long as one shell.
  const isLasting = (link: string): boolean => /^\/(usr|opt)\//.test(link);
  return (
    links.find((link) => isLasting(link) && realPath(link) === process.execPath) ?? process.execPath
  );
}

function definitionFor(folder: string): ServiceDefinition {
  const { platform, env } = process;
  return serviceDefinition(folder, {
    platform,
    env,
    home: homedir(),
    uid: process.getuid?.() ?? 0,
  });
}

async function run([program = '', ...args]: string[]): Promise<void> {
  await promisify(execFile)(program, args, { timeout: 30_000 }).catch((error: unknown) => {
    throw new Refusal(t('The service was not installed: {0}', messageOf(error).trim()));
  });
}
