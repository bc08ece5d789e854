import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isAlive } from '../../base/process';
import { watchPaths, type Watcher } from '../../base/watch';
import { adoptHandWritten, sayWaiting } from './delegate';
import {
  readRequest,
  outcomeOf,
  settlingMs,
  currentOutcome,
  type Outcome,
  type RequestState,
} from './outcome';
import { activeFolder, isClosed, Records, type Delegation } from './records';

/** A delegation together with how it stands now. */
export interface DelegationReport {
  delegation: Delegation;
  outcome: Outcome;
}

export interface Listener {
  /** Watch this one request alone. */
  only?: string;
  /** Whether this process is the one to tell that delegation's requester. */
  reportsOn(delegation: Delegation): boolean;
  /** Called once for each outcome, however many processes watch. */
  report(outcome: Outcome, delegation: Delegation): void;
  /** Called after each look, with the delegations that are not closed. */
  changed?(open: DelegationReport[]): void;
  failed(error: unknown): void;
}

/** Timers stand still while a laptop sleeps, so a deadline is checked against the clock this often. */
const longestTimerMs = 30_000;

/**
 * Waits for a folder's delegations by file events. It keeps nothing that is not on disk, so the
 * editor, the office and waiting commands can all watch at once, and come and go as they like.
 */
export class Monitors {
  private readonly records: Records;
  private readonly watcher: Watcher;
  /** Watchers of results that are named but not there yet, by path. */
  private readonly awaited = new Map<string, Watcher>();
  /** When an outcome that has to settle was first seen, by request and status. */
  private firstSeen = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private turn = Promise.resolve();
  private isQueued = false;
  private isClosed = false;
  /** Settles after the first look. */
  readonly ready: Promise<void>;

  constructor(
    private readonly folder: string,
    private readonly listener: Listener,
  ) {
    this.records = new Records(folder);
    const { only } = listener;
    const targets = only
      ? [path.join(folder, only), this.records.pathOf(only)]
      : [path.join(folder, activeFolder), this.records.location];
    this.watcher = watchPaths(targets, () => void this.refresh());
    this.ready = this.watcher.ready.then(() => this.refresh());
  }

  /** Looks at the files again. Looks never overlap, and those that queue up are made as one. */
  refresh(): Promise<void> {
    if (this.isQueued) return this.turn;
    this.isQueued = true;
    this.turn = this.turn
      .then(() => {
        this.isQueued = false;
        return this.isClosed ? undefined : this.review();
      })
      .catch((error: unknown) => this.listener.failed(error));
    return this.turn;
  }

  /** Settles once the look that is under way has been recorded. */
  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const watcher of [this.watcher, ...this.awaited.values()]) watcher.dispose();
    return this.turn;
  }

  private async review(): Promise<void> {
    const { only } = this.listener;
    if (!only) await adoptHandWritten(this.folder);
    const known = only ? [this.records.get(only) ?? []].flat() : this.records.all();
    const now = Date.now();
    const firstSeen = new Map<string, number>();
    const states: RequestState[] = [];
    const wakeTimes: number[] = [];
    const open: DelegationReport[] = [];
    const due: DelegationReport[] = [];

    for (const delegation of known.filter((one) => !isClosed(one))) {
      const seen = readRequest(this.folder, delegation);
      const outcome = outcomeOf(delegation, seen, now);
      states.push(seen);
      open.push({ delegation, outcome });
      if (outcome.status === 'pending') wakeTimes.push(delegation.monitor?.until ?? Infinity);
      else if (outcome.status !== delegation.reported) {
        const key = `${outcome.status} ${delegation.file}`;
        const since = this.firstSeen.get(key) ?? now;
        firstSeen.set(key, since);
        if (now < since + settlingMs(outcome)) wakeTimes.push(since + settlingMs(outcome));
        else if (this.listener.reportsOn(delegation)) due.push({ delegation, outcome });
        // Its waiting command may die before it reports.
        else if (delegation.waiter) wakeTimes.push(now + 1000);
      }
    }
    if (this.isClosed) return;
    this.firstSeen = firstSeen;
    this.wakeAt(Math.min(...wakeTimes));
    this.watchResults(states);
    await Promise.all(due.map((report) => this.report(report)));
    this.listener.changed?.(open);
  }

  private async report({ delegation: seen, outcome }: DelegationReport): Promise<void> {
    const { file, status } = outcome;
    if (status === 'pending') return;
    await this.records.update(file, async (current) => {
      // Another process has reported it or changed the wait; that change brings another look.
      if (!current || JSON.stringify(current) !== JSON.stringify(seen)) return current;
      this.listener.report(outcome, current);
      // Lets the report get on its way before the record is flushed to disk.
      await nextTurn();
      if (status === 'timed-out') {
        await sayWaiting(this.folder, file, { state: 'timed-out', at: Date.now() }).catch(
          (error: unknown) => this.listener.failed(error),
        );
      }
      return { ...current, reported: status, monitor: undefined, waiter: undefined };
    });
  }

  private wakeAt(time: number): void {
    clearTimeout(this.timer);
    if (time === Infinity) return;
    this.timer = setTimeout(() => void this.refresh(), Math.min(time - Date.now(), longestTimerMs));
  }

  private watchResults(states: RequestState[]): void {
    const wanted = states.flatMap((seen) =>
      seen.state === 'completed' && 'missing' in seen.result ? (seen.result.awaited ?? []) : [],
    );
    for (const [file, watcher] of this.awaited) {
      if (wanted.includes(file)) continue;
      watcher.dispose();
      this.awaited.delete(file);
    }
    for (const file of new Set(wanted.filter((one) => !this.awaited.has(one)))) {
      const watcher = watchPaths([file], () => void this.refresh());
      this.awaited.set(file, watcher);
      void watcher.ready.then(() => this.refresh());
    }
  }
}

/** Whether a command is waiting for it, and so will report it. */
export function hasWaiter({ waiter }: Delegation): boolean {
  return waiter !== undefined && isAlive(waiter);
}

/** Every delegation that is remembered, answered ones too, oldest first. */
export function listReports(folder: string): DelegationReport[] {
  return new Records(folder)
    .all()
    .map((delegation) => ({ delegation, outcome: currentOutcome(folder, delegation) }));
}
