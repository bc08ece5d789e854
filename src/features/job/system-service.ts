import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import which from 'which';
import * as z from 'zod';
import { messageOf, Refusal } from '../../base/errors';
import { readLines } from '../../base/log';
import { realPath } from '../../base/paths';
import { shellScript } from '../../base/script';
import { desksHome, makePrivateFolder, privateMode, stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { writeText } from '../../base/text';
import { serviceDefinition, type Machine, type ServiceDefinition } from './service-definition';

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

/** launchd is still taking the old service down when `bootout` returns, and refuses a new one. */
const startRetriesMs = [250, 500, 1000, 2000, 4000];
const startTeamWithinMs = 30_000;

const progressSchema = z.object({ hasStartedTeam: z.boolean().default(false) });

/** How the service tells its installer that it works. The team itself may have been up before. */
export function serviceProgress(folder: string): Store<typeof progressSchema> {
  return new Store(path.join(stateFolder(folder), 'service.json'), progressSchema);
}

export function serviceState(folder: string): 'installed' | 'absent' | 'unavailable' {
  if (!hasServiceManager(thisMachine())) return 'unavailable';
  return existsSync(definitionFor(folder).file) ? 'installed' : 'absent';
}

/** Has the system run `desks service run` for this folder at each sign-in. Gives the file's path. */
export async function installService(folder: string, cli: string): Promise<string> {
  const definition = definitionFor(folder);
  const log = path.join(makePrivateFolder(stateFolder(folder)), 'service.log');
  const text = definition.text({
    command: [writeLauncher(), cli, '-C', folder, 'service', 'run'],
    env: serviceEnvironment(process.env),
    log,
  });
  await uninstallService(folder);
  serviceProgress(folder).clear();
  writeText(log, '', privateMode);
  writeText(definition.file, text);
  try {
    for (const command of definition.start) await runWithRetries(command);
  } catch (error) {
    await uninstallService(folder);
    throw error;
  }
  await awaitTeam(folder, log);
  return definition.file;
}

async function runWithRetries(command: string[]): Promise<void> {
  for (const waitMs of startRetriesMs) {
    try {
      await run(command);
      return;
    } catch {
      await delay(waitMs);
    }
  }
  return run(command);
}

/** A service that is only slow stays installed, and the system goes on trying it. */
async function awaitTeam(folder: string, log: string): Promise<void> {
  const deadline = performance.now() + startTeamWithinMs;
  while (!serviceProgress(folder).read().hasStartedTeam) {
    if (performance.now() > deadline) {
      const lastError = [...readLines(log)].findLast(Boolean) ?? '';
      throw new Refusal(
        t(
          'The service is installed, but the team has not come up. See {0}. {1}',
          log,
          lastError,
        ).trim(),
      );
    }
    await delay(100);
  }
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
    ...Object.fromEntries(carriedOver.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
  };
}

const launcherSchema = z.object({ runtime: z.string().optional() });

function launcherStore(): Store<typeof launcherSchema> {
  return new Store(path.join(desksHome(), 'service-launcher.json'), launcherSchema);
}

/** Services run this script, so that none need be installed again when the runtime moves. */
function writeLauncher(): string {
  const [file, start] = [path.join(desksHome(), 'desks-service'), { runtime: runtime() }];
  launcherStore().write(start);
  writeText(file, shellScript({ ...start, words: [] }), 0o700);
  return file;
}

/** After an update has removed the runtime on which services ran, they get this process's. */
export function mendServices(): void {
  const former = launcherStore().read().runtime;
  if (former !== undefined && !existsSync(former)) writeLauncher();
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
  return serviceDefinition(folder, thisMachine());
}

function thisMachine(): Machine {
  const { platform, env } = process;
  return { platform, env, home: homedir(), uid: process.getuid?.() ?? 0 };
}

/** On Linux, a user's systemd keeps its sockets in this folder. A container or WSL may have none. */
function hasServiceManager({ platform, env: { XDG_RUNTIME_DIR: sockets } }: Machine): boolean {
  if (platform !== 'linux') return platform === 'darwin';
  return sockets !== undefined && existsSync(path.join(sockets, 'systemd'));
}

async function run([program = '', ...args]: string[]): Promise<void> {
  await promisify(execFile)(program, args, { timeout: 30_000 }).catch((error: unknown) => {
    throw new Refusal(t('The service was not installed: {0}', messageOf(error).trim()));
  });
}
