import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { hasCode, Refusal, writing } from '../../../base/errors';
import { freeIfPidReused } from '../../../base/lock';
import { readLines, sizeOf } from '../../../base/log';
import { pidOf } from '../../../base/process';
import {
  desksHome,
  makePrivateFolder,
  officeLock,
  privateMode,
  stateFolder,
} from '../../../base/state';
import { mebibyte } from '../../../base/text';
import { isOlder } from '../../../base/versions';
import { describeCredential, type Credential } from '../../agent/credential';
import type { OfficeInfo } from '../../desk/operations';
import type { Caller } from '../../operation';
import { addressStore, runningOffice } from './address';
import { OfficeClient } from './client';

const patienceMs = 60_000;
const doubtAfterMs = 2000;
/** The office mostly waits, so it is tuned for size. The SDK warns at each launch of what is intended. */
const officeFlags = ['--optimize-for-size', '--no-warnings'];

/** Connects to the folder's office, if one runs. One that is starting or closing is waited for. */
export async function connectOffice(
  folder: string,
  caller: Caller,
): Promise<OfficeClient | undefined> {
  const state = stateFolder(folder);
  const deadline = performance.now() + patienceMs;
  let doubtAt = performance.now() + doubtAfterMs;
  for (let office = runningOffice(state); office; office = runningOffice(state)) {
    const address = addressStore(state).read();
    try {
      if (address.process === office) return await OfficeClient.connect(address, caller);
    } catch (error) {
      const isClosing = hasCode(error, 'ENOENT', 'ECONNREFUSED', 'ECONNRESET');
      if (!isClosing && !(error instanceof Refusal)) throw error;
    }
    if (performance.now() > doubtAt) {
      doubtAt = Infinity;
      freeIfPidReused(officeLock(state));
    }
    if (performance.now() > deadline) {
      throw new Error(
        t('The office (process {0}) does not answer. End that process.', pidOf(office)),
      );
    }
    await delay(4);
  }
  return undefined;
}

/** Connects to the folder's office, starting one if need be. An older one makes way if it is idle. */
export async function openOffice(
  folder: string,
  caller: Caller,
  addedEnv: Record<string, string> = {},
): Promise<OfficeClient> {
  const log = path.join(makePrivateFolder(stateFolder(folder)), 'office.log');
  let started: ChildProcess | undefined;
  for (let tries = 0; ;) {
    const client = await connectOffice(folder, caller);
    if (client) {
      if (!isOlder(client.info.version, DESKS_VERSION) || !(await client.retire())) return client;
      await client.closed;
    } else if (!started || started.exitCode !== null || started.signalCode !== null) {
      // One that lost the race to an office that has closed since exits with 0.
      if (started?.exitCode || ++tries > 3) {
        const lastWords = [...readLines(log, Math.max(0, sizeOf(log) - 2000))].at(-1) ?? '';
        // An office that could not write its log has left no reason, so the disk is asked for one.
        writing(path.dirname(log), () => probeDisk(log));
        throw new Error(t('The office could not start: {0} (see {1})', lastWords, log));
      }
      started = startOffice(folder, log, addedEnv);
    }
    await delay(4);
  }
}

/** Desks inherit the environment of whatever started the office, which may not be this client's. */
export function credentialWarning({ credential }: OfficeInfo, own: Credential): string | undefined {
  if (own === credential) return undefined;
  return t(
    'The running office is paid for by {0}, not by {1}. To change that, close it ("desks down") and start again from here.',
    describeCredential(credential),
    describeCredential(own),
  );
}

function probeDisk(beside: string): void {
  const file = `${beside}.${process.pid}`;
  try {
    writeFileSync(file, Buffer.alloc(4096));
  } finally {
    rmSync(file, { force: true });
  }
}

/** A detached process survives a window's reload only if it writes to no pipe. */
function startOffice(folder: string, log: string, addedEnv: Record<string, string>): ChildProcess {
  const output = writing(log, () => openSync(log, sizeOf(log) > mebibyte ? 'w' : 'a', privateMode));
  const program = path.join(import.meta.dirname, 'office.js');
  const child = spawn(process.execPath, [...officeFlags, program, folder], {
    cwd: path.dirname(log),
    env: { ...process.env, ...addedEnv, ELECTRON_RUN_AS_NODE: '1', DESKS_HOME: desksHome() },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  child.on('error', () => undefined).unref();
  return child;
}
