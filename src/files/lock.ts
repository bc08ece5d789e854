import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { hasCode, Refusal, unlessMissing } from './errors';
import { shortHash } from './paths';
import { isAlive, ownMark, pidOf, type ProcessMark } from './process';
import { desksHome, makePrivateFolder } from './state';

/*
 * A lock lasts until it is released or its process dies; it never expires, because a laptop may
 * sleep while one is held. It is a folder holding one file that is named for its holder. Renaming a
 * folder fails while the target has content, so exactly one taker wins, and removing a dead
 * holder's file by name can never remove a newer holder's.
 */

const patienceMs = 15_000;

export type LockAttempt = { release: () => void } | { holder: ProcessMark };

/** Takes the lock that is named `key`, or tells who has it. */
export function tryLock(key: string): LockAttempt {
  const lock = lockPath(key);
  const locks = makePrivateFolder(path.dirname(lock));
  for (;;) {
    const holder = liveHolder(lock);
    if (holder) return { holder };
    const draft = path.join(locks, `${ownMark()}.${randomUUID()}`);
    mkdirSync(draft);
    try {
      writeFileSync(path.join(draft, ownMark()), '');
      renameSync(draft, lock);
      return { release: () => vacate(lock, [ownMark()]) };
    } catch (error) {
      rmSync(draft, { recursive: true });
      const taken = process.platform === 'win32' ? ['EPERM'] : ['ENOTEMPTY', 'EEXIST'];
      if (!hasCode(error, ...taken)) throw error;
    }
  }
}

/** Runs `work` while no other caller, in any process, holds `key`. Not re-entrant. */
export async function withLock<T>(key: string, work: () => T | Promise<T>): Promise<T> {
  const deadline = performance.now() + patienceMs;
  let attempt = tryLock(key);
  while ('holder' in attempt) {
    if (performance.now() > deadline) {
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

/** The live process that holds `key`, if any. */
export function lockHolder(key: string): ProcessMark | undefined {
  return liveHolder(lockPath(key));
}

/** Removes what killed processes left behind. */
export function sweepLocks(): void {
  const locks = path.join(desksHome(), 'locks');
  for (const name of unlessMissing(() => readdirSync(locks)) ?? []) {
    const [maker = '', draftId] = name.split('.');
    if (draftId === undefined) liveHolder(path.join(locks, name));
    else if (!isAlive(maker)) rmSync(path.join(locks, name), { recursive: true, force: true });
  }
}

function lockPath(key: string): string {
  return path.join(desksHome(), 'locks', shortHash(key.normalize()));
}

function liveHolder(lock: string): ProcessMark | undefined {
  const holders = unlessMissing(() => readdirSync(lock));
  const holder = holders?.find(isAlive);
  if (holders && !holder) vacate(lock, holders);
  return holder;
}

function vacate(lock: string, holders: ProcessMark[]): void {
  for (const holder of holders) rmSync(path.join(lock, holder), { force: true });
  try {
    rmdirSync(lock);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTEMPTY', 'EEXIST')) throw error;
  }
}
