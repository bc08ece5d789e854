import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode, unlessMissing } from '../src/base/errors';
import { isAlive, pidOf } from '../src/base/process';

const patienceMs = 10_000;

/** Ends every office of a throwaway `DESKS_HOME`, found by the locks that they hold. */
export async function endOffices(desksHome: string): Promise<void> {
  const namesIn = (...parts: string[]): string[] =>
    unlessMissing(() => readdirSync(path.join(desksHome, 'locks', ...parts))) ?? [];
  const holders = namesIn()
    .flatMap((lock) => namesIn(lock))
    .filter((mark) => pidOf(mark) !== process.pid);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    for (const mark of holders.filter(isAlive)) {
      try {
        process.kill(pidOf(mark), signal);
      } catch (error) {
        if (!hasCode(error, 'ESRCH')) throw error;
      }
    }
    const deadline = performance.now() + patienceMs;
    while (holders.some(isAlive) && performance.now() < deadline) await delay(25);
  }
}
