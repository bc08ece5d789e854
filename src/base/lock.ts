import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { onceFree } from './busy';
import { hasCode, Refusal, unlessMissing, writing } from './errors';
import { isAlive, ownMark, pidOf, windowsStartTime, type ProcessMark } from './process';
import { desksHome, makePrivateFolder } from './state';
import { pathHash } from './paths';

/*
 * A lock lasts until it is released or its process dies; it never expires, because a laptop may
 * sleep while one is held. It is a folder holding one file that is named for its holder. Renaming a
 * folder fails while the target has content, so exactly one taker wins, and removing a dead
 * holder's file by name can never remove a newer holder's.
 */

const patienceMs = 15_000;
/** Some file systems keep times to two seconds. */
const clockSlackMs = 5000;

export type LockAttempt = { release: () => void } | { holder: ProcessMark };

/** Takes the lock that is named `key`, or tells who has it. */
export function tryLock(key: string): LockAttempt {
  const lock = lockPath(key);
  const locks = makePrivateFolder(path.dirname(lock));
  for (;;) {
    const holder = writing(locks, () => liveHolder(lock));
    if (holder) return { holder };
    if (writing(locks, () => onceFree(() => claim(lock)))) {
      return { release: () => vacate(lock, [ownMark()]) };
    }
  }
}

/** Gives `false` if another process was quicker. */
function claim(lock: string): boolean {
  const draft = path.join(path.dirname(lock), `${ownMark()}.${randomUUID()}`);
  mkdirSync(draft);
  try {
    writeFileSync(path.join(draft, ownMark()), '');
    renameSync(draft, lock);
    return true;
  } catch (error) {
    rmSync(draft, { recursive: true });
    // Windows has one code for a target that exists and for a folder that it will not let go of.
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST') || (hasCode(error, 'EPERM') && existsSync(lock)))
      return false;
    throw error;
  }
}

/** Runs `work` while no other caller, in any process, holds `key`. Not re-entrant. */
export async function withLock<T>(key: string, work: () => T | Promise<T>): Promise<T> {
  const deadline = performance.now() + patienceMs;
  let attempt = tryLock(key);
  while ('holder' in attempt) {
    if (performance.now() > deadline) {
      freeIfPidReused(key);
      throw new Refusal(t('{0} is in use by process {1}. Try again.', key, pidOf(attempt.holder)));
    }
    await delay(1 + Math.random() * 8);
    attempt = tryLock(key);
  }
  try {
    return await work();
  } finally {
    attempt.release();
  }
}

/** The live process that holds `key`, if any. It writes nothing. */
export function lockHolder(key: string): ProcessMark | undefined {
  return holdersOf(lockPath(key))?.find(isAlive);
}

/** Frees a lock whose holder's pid has gone to a later process, as after Windows has restarted. */
export function freeIfPidReused(key: string, startTimeOf = windowsStartTime): void {
  const lock = lockPath(key);
  const holder = liveHolder(lock);
  if (!holder) return;
  const takenAt = statSync(path.join(lock, holder), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  if ((startTimeOf(pidOf(holder)) ?? 0) > takenAt + clockSlackMs) vacate(lock, [holder]);
}

/** Removes what killed processes left behind. What cannot be removed counts for nothing. */
export function sweepLocks(): void {
  const locks = path.join(desksHome(), 'locks');
  try {
    for (const name of readdirSync(locks)) {
      const [maker = '', draftId] = name.split('.');
      if (draftId === undefined) liveHolder(path.join(locks, name));
      else if (!isAlive(maker)) rmSync(path.join(locks, name), { recursive: true, force: true });
    }
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'EACCES', 'EPERM', 'EROFS')) throw error;
  }
}

function lockPath(key: string): string {
  return path.join(desksHome(), 'locks', pathHash(key));
}

function holdersOf(lock: string): ProcessMark[] | undefined {
  return unlessMissing(() => onceFree(() => readdirSync(lock)));
}

/** Clears the lock if its holder is dead. */
function liveHolder(lock: string): ProcessMark | undefined {
  const holders = holdersOf(lock);
  const holder = holders?.find(isAlive);
  if (holders && !holder) vacate(lock, holders);
  return holder;
}

function vacate(lock: string, holders: ProcessMark[]): void {
  try {
    onceFree(() => {
      for (const holder of holders) rmSync(path.join(lock, holder), { force: true });
      rmdirSync(lock);
    });
  } catch (error) {
    // On a read-only disk a dead holder's lock stays, and counts for nothing.
    if (!hasCode(error, 'ENOENT', 'ENOTEMPTY', 'EEXIST', 'EROFS')) throw error;
  }
}
