import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { vi } from 'vitest';
import { tryLock } from '../../../src/base/lock';
import { makePrivateFolder, officeLock, stateFolder } from '../../../src/base/state';
import { runCli } from '../../../src/cli/run';
import { addressStore } from '../../../src/core/office/client/address';
import { OfficeClient } from '../../../src/core/office/client/client';
import type { Office } from '../../../src/core/office/office';
import { user, type Caller } from '../../../src/core/operation';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { rehearsalScript } from '../../../src/features/rehearsal/script';
import { startOffice } from '../../../src/office/start';
import { sealedEnvironment } from '../claude';
import { scratchFolder, writeFiles, type Files } from '../folder';
import type { TeamOptions } from '../office';
import { FakeAgent } from './agent';

export { askDesk, call, latch, questionId, subscription, usageLimit } from '../office';
export { fakeClock } from './clock';

/** What the office copies as its CLI. No test here runs it. */
const program = { 'cli.js': '', 'office.js': '', 'l10n/none.json': '{}' };

/**
 * Like `openTeam` of the live tests, but with the office, the CLI and a fake agent all in this
 * process. Use with `await using`, one team at a time.
 */
export async function openTeam(options: TeamOptions = {}) {
  const scratch = scratchFolder();
  const [folder, home, dist] = ['우리 team', 'home', 'dist'].map((name) =>
    path.join(scratch.path, name),
  ) as [string, string, string];
  writeFiles(folder, { '.keep': '', ...options.files });
  writeFiles(home, options.homeFiles ?? {});
  writeFiles(dist, program);
  const env = { ...sealedEnvironment(home), ...options.env };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  const requests: ModelRequest[] = [];
  const agent = new FakeAgent(async (request) => {
    requests.push(request);
    return (await options.script?.(request)) ?? rehearsalScript(request);
  });
  const state = stateFolder(folder);
  const clients: OfficeClient[] = [];
  let running: Promise<Office> | undefined;

  /** The office, which is opened if it is not. */
  const office = () =>
    (running ??= (async () => {
      const lock = tryLock(officeLock(makePrivateFolder(state)));
      if ('holder' in lock) throw new Error('Another office runs.');
      const opened = await startOffice(folder, state, agent, dist);
      void opened.lifetime.over.then(() => {
        lock.release();
        running = undefined;
      });
      return opened;
    })());

  /** Closes the office as a signal would, so that a started team stays started. */
  const close = async () => {
    for (const client of clients.splice(0)) client.close();
    const lifetime = (await running)?.lifetime;
    await lifetime?.close();
    await lifetime?.over;
  };

  /** Runs the CLI. An office is open for every command but `down`. */
  const run = async (args: string[], more: { env?: NodeJS.ProcessEnv; typed?: string } = {}) => {
    if (args.includes('down')) {
      (await running)?.lifetime.setStarted(false);
      await close();
    } else await office();
    return runAlone(args, more);
  };

  const runAlone = async (
    args: string[],
    more: { env?: NodeJS.ProcessEnv; typed?: string } = {},
  ) => {
    const printed = { stdout: '', stderr: '' };
    const shell = {
      cwd: () => folder,
      env: { ...process.env, ...more.env },
      stdin: Object.assign(Readable.from(more.typed ?? ''), { isTTY: more.typed !== undefined }),
      stdout: { write: (text: string) => (printed.stdout += text) },
      stderr: { write: (text: string) => (printed.stderr += text) },
      exitCode: 0,
    };
    await runCli(args, shell);
    return { code: shell.exitCode, ...printed };
  };

  /** Runs the CLI with --json, expects it to succeed, and gives its result. */
  const desks = async (...args: string[]) => {
    const { code, stdout, stderr } = await run(['--json', ...args]);
    if (code !== 0)
      throw new Error(`desks ${args.join(' ')} exited with ${code}: ${stderr}${stdout}`);
    return JSON.parse(stdout);
  };

  if (options.trust !== false) await runAlone(['trust', ...(options.trust ?? [])]);
  return {
    ...{ folder, home, env, requests, agent, office, close, run, desks },
    /** Runs a command that needs only files, and opens no office for it. */
    runAlone,
    /** The folder's private state. */
    state: () => state,
    write: (files: Files) => writeFiles(folder, files),
    read: (file: string) => readFileSync(path.join(folder, file), 'utf8'),
    has: (file: string) => existsSync(path.join(folder, file)),
    statusOf: async (name: string) =>
      (await desks('list')).find((desk: { name: string }) => desk.name === name),

    async connect(caller: Caller = user) {
      await office();
      const client = await OfficeClient.connect(addressStore(state).read(), caller);
      clients.push(client);
      return client;
    },

    /** Ends the office as a kill would: nothing that it does while closing stays on disk. */
    async crash() {
      const kept = [folder, state].map((at, index) => [at, path.join(scratch.path, `${index}`)]);
      const how = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };
      const filter = (file: string) => file !== path.join(state, 'socket');
      for (const [at, copy] of kept) cpSync(at!, copy!, { ...how, filter });
      await close();
      for (const [at, copy] of kept) {
        rmSync(at!, { recursive: true });
        cpSync(copy!, at!, how);
        rmSync(copy!, { recursive: true });
      }
    },

    async [Symbol.asyncDispose]() {
      await close();
      vi.unstubAllEnvs();
      scratch[Symbol.dispose]();
    },
  };
}
