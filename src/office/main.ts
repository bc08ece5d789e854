import { setTimeout as delay } from 'node:timers/promises';
import { userLanguage } from '../core/preferences';
import { onDamage } from '../base/damage';
import { messageOf } from '../base/errors';
import { loadLanguage } from '../base/language';
import { sweepLocks, tryLock } from '../base/lock';
import { makePrivateFolder, officeLock, stateFolder } from '../base/state';
import { joinArchive } from '../features/archive/service';
import { joinCost } from '../features/cost/service';
import { joinDelegation } from '../features/delegation/service';
import { joinDesks } from '../features/desks/service';
import { joinExchanges } from '../features/exchanges/service';
import { joinGate } from '../features/gate/service';
import { joinHandoff } from '../features/handoff/service';
import { joinJob } from '../features/job/service';
import { joinOrg } from '../features/org/service';
import { joinPermissions } from '../features/permissions/service';
import { joinQueue } from '../features/queue/service';
import { joinRehearsal } from '../features/rehearsal/service';
import { joinTerminal } from '../features/terminal/service';
import { joinSession } from '../features/session/service';
import { joinVerify } from '../features/verify/service';
import { Office } from '../core/office/office';
import { serve } from '../core/office/server';

/** Guards run, and briefing parts stand, in this order. */
const features: ((office: Office) => void | Promise<void>)[] = [
  joinRehearsal,
  joinDesks,
  joinTerminal,
  joinExchanges,
  joinVerify,
  joinOrg,
  joinCost,
  joinJob,
  joinGate,
  joinPermissions,
  joinHandoff,
  joinQueue,
  joinDelegation,
  joinSession,
  joinArchive,
];

const lingerSeconds = Number(process.env.DESKS_LINGER_SECONDS) || 60;

async function run(folder: string, state: string): Promise<void> {
  // Some stores are read while the office is being put together.
  onDamage((title) => queueMicrotask(() => office.needs.tell({ desk: '', title })));
  loadLanguage(userLanguage());
  const office = new Office(folder, state);
  const { lifetime } = office;
  await office.children.endLeftovers();
  sweepLocks();

  // No feature may wake a desk before every guard is in place.
  await office.launcher.holdUntil(async () => {
    for (const join of features) await join(office);
  });
  lifetime.onClose(async () => {
    office.needs.withdraw();
    await Promise.all([office.roster.stopAll('closed'), office.launcher.stopAll()]);
  });
  office.exchanges.recover();
  await serve(office);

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
