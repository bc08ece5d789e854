import { setTimeout as delay } from 'node:timers/promises';
import { claude } from '../agents/claude/agent';
import { messageOf } from '../base/errors';
import { loadLanguage } from '../base/language';
import { tryLock } from '../base/lock';
import { makePrivateFolder, officeLock, stateFolder } from '../base/state';
import { noteRuntime } from '../core/office/client/runtime';
import { userLanguage } from '../core/preferences';
import { startOffice } from './start';

const lingerSeconds = Number(process.env.DESKS_LINGER_SECONDS) || 60;

async function run(folder: string, state: string): Promise<void> {
  loadLanguage(userLanguage());
  noteRuntime(folder);
  const { lifetime } = await startOffice(folder, state, claude, import.meta.dirname);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'])
    process.on(signal, () => void lifetime.close());
  // One feature's fault must not take the whole team down.
  process.on('uncaughtException', (error) => console.error(error));
  lifetime.closeWhenUnneeded(lingerSeconds * 1000);
  await lifetime.over;
}

async function main(folder = ''): Promise<void> {
  const state = makePrivateFolder(stateFolder(folder));
  const lock = tryLock(officeLock(state));
  if ('holder' in lock) return;
  // A log that cannot be written would raise an error, which would be logged, without end.
  for (const output of [process.stdout, process.stderr]) output.on('error', () => undefined);
  try {
    await run(folder, state);
    // The last responses are still on their way out.
    await delay(20);
  } catch (error) {
    console.error(error, `\n${messageOf(error)}`);
    process.exitCode = 1;
  }
  try {
    lock.release();
  } finally {
    process.exit();
  }
}

void main(process.argv[2]);
