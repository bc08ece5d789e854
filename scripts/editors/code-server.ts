import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { condaPackage } from './conda';

const versions = { newest: '4.114.0', oldest: '4.99.4' };

export type CodeServerVersion = keyof typeof versions;

export interface CodeServerOptions {
  /** What `findCodeServer` gave. */
  prefix: string;
  /** The folder for its settings and extensions. */
  profile: string;
  env: NodeJS.ProcessEnv;
  /** Without one, every user of the machine gets a shell. Only tests leave it out. */
  password?: string;
  flags?: string[];
}

export interface CodeServer {
  url: string;
  ended: Promise<unknown>;
  stop(): Promise<void>;
}

export function findCodeServer(version: CodeServerVersion = 'newest'): Promise<string> {
  return condaPackage('code-server', versions[version]);
}

export function installInCodeServer(options: CodeServerOptions, vsix: string): void {
  const [node, ...words] = prepare(options);
  execFileSync(node, [...words, '--install-extension', vsix, '--force'], { env: envOf(options) });
}

/** Ends the whole process group once the server exits or its starter does, even by SIGKILL. */
const supervisor = '{ "$@"; kill -KILL 0; } & read _; kill -KILL 0';

export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const flags = [
    '--bind-addr=127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
    '--ignore-last-opened',
    ...(options.flags ?? []),
  ];
  const child = spawn('/bin/sh', ['-c', supervisor, 'sh', ...prepare(options), ...flags], {
    env: envOf(options),
    detached: true,
  });
  const ended = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-8000);
      const address = /HTTP server listening on (\S+)\s/.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    ended.then(() => reject(new Error(`code-server did not start:\n${output}`)), reject);
  });
  const stop = async (): Promise<void> => {
    child.stdin.end();
    await ended;
  };
  return { url, ended, stop };
}

/** Writes the profile's config and gives the command. `bin/code-server` takes the wrong Node. */
function prepare({ prefix, profile, password }: CodeServerOptions): [string, ...string[]] {
  const config = path.join(profile, 'config.yaml');
  const access = password ? { auth: 'password', password } : { auth: 'none' };
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  writeFileSync(config, JSON.stringify(access), { mode: 0o600 });
  return [
    path.join(prefix, 'bin/node'),
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    `--config=${config}`,
    `--user-data-dir=${path.join(profile, 'data')}`,
    `--extensions-dir=${path.join(profile, 'extensions')}`,
  ];
}

function envOf({ env }: CodeServerOptions): NodeJS.ProcessEnv {
  // These would override the address and the password, or join a code-server that is running.
  const overrides = /^(PORT|(HASHED_)?PASSWORD|CODE_SERVER_.*|VSCODE_IPC_HOOK_CLI)$/;
  const kept = Object.entries(env).filter(([name]) => !overrides.test(name));
  return { ...Object.fromEntries(kept), EXTENSIONS_GALLERY: '{}' };
}
