import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { addressStore } from '../../src/core/office/client/address';
import { OfficeClient } from '../../src/core/office/client/client';
import { user, type Caller } from '../../src/core/operation';
import { startScriptedModel, type Reply } from '../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { rehearsalScript } from '../../src/features/rehearsal/script';
import { sealedEnvironment } from './claude';
import { scratchFolder, writeFiles, type Files } from './folder';

export { call } from '../../src/agents/claude/scripted/model';
export { askDesk, questionId } from '../../src/features/rehearsal/script';

export const cliPath = path.resolve('dist/cli.js');

/** Where it gives `undefined`, the rehearsal's own script answers. */
export type TestScript = (request: ModelRequest) => Reply | undefined | Promise<Reply | undefined>;

export interface TeamOptions {
  files?: Files;
  /** Files in the throwaway home, such as `.claude/settings.json`. */
  homeFiles?: Files;
  script?: TestScript;
  env?: Record<string, string | undefined>;
  /** The flags for `desks trust`, or `false` to leave the folder untrusted. */
  trust?: string[] | false;
  /** Another build of the CLI, such as a release's. */
  cli?: string;
}

/** The scripted model, keeping every request that it gets. */
export async function startModel(script?: TestScript) {
  const requests: ModelRequest[] = [];
  const model = await startScriptedModel(async (request) => {
    requests.push(request);
    return (await script?.(request)) ?? rehearsalScript(request);
  });
  return { ...model, requests };
}

/** A folder with the built CLI, the real Claude Code and the scripted model. Use with `await using`. */
export async function openTeam(options: TeamOptions = {}) {
  const scratch = scratchFolder();
  const [folder, home] = [path.join(scratch.path, '우리 team'), path.join(scratch.path, 'home')];
  writeFiles(folder, { '.keep': '', ...options.files });
  writeFiles(home, options.homeFiles ?? {});
  const model = await startModel(options.script);
  const env = { ...sealedEnvironment(home, model.url), ...options.env };
  const clients: OfficeClient[] = [];

  /** Runs the CLI. */
  const run = (
    args: string[],
    more: { env?: NodeJS.ProcessEnv; stdin?: string | Uint8Array; cwd?: string } = {},
  ) =>
    new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      const how = { cwd: more.cwd ?? folder, env: { ...env, ...more.env }, maxBuffer: Infinity };
      const child = execFile(
        process.execPath,
        [options.cli ?? cliPath, ...args],
        how,
        (error, stdout, stderr) =>
          resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
      );
      child.stdin!.on('error', () => undefined).end(more.stdin);
    });

  /** Runs the CLI with --json, expects it to succeed, and gives its result. */
  const desks = async (...args: string[]) => {
    const { code, stdout, stderr } = await run(['--json', ...args]);
    if (code !== 0)
      throw new Error(`desks ${args.join(' ')} exited with ${code}: ${stderr}${stdout}`);
    return JSON.parse(stdout);
  };

  const state = () => {
    const folders = path.join(env.DESKS_HOME, 'folders');
    return path.join(folders, readdirSync(folders)[0]!);
  };

  if (options.trust !== false) await desks('trust', ...(options.trust ?? []));

  return {
    folder,
    home,
    env,
    requests: model.requests,
    run,
    desks,
    /** The folder's private state. */
    state,
    write: (files: Files) => writeFiles(folder, files),
    read: (file: string) => readFileSync(path.join(folder, file), 'utf8'),
    has: (file: string) => existsSync(path.join(folder, file)),
    officePid: () => Number.parseInt(addressStore(state()).read().process),
    statusOf: async (name: string) =>
      (await desks('list')).find((desk: { name: string }) => desk.name === name),

    /** A client of the office, which a command such as `up` or `start` must have started. */
    async connect(caller: Caller = user) {
      const client = await OfficeClient.connect(addressStore(state()).read(), caller);
      clients.push(client);
      return client;
    },

    async [Symbol.asyncDispose]() {
      for (const client of clients) client.close();
      await run(['down']);
      model.close();
      scratch[Symbol.dispose]();
    },
  };
}

/** Lets a script wait until the test says so. */
export function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** What a subscription's usage limit looks like. */
export function usageLimit(seconds: number) {
  const resetsAt = Math.ceil(Date.now() / 1000) + seconds;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(resetsAt),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  };
  return { until: resetsAt * 1000, reply: { status: 429, message: 'limit', headers } };
}

/** The variables of a user with a subscription, and a made-up token. */
export const subscription = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'made-up' };
