import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { knownEditsOf } from '../../base/known-edits';
import { Turns } from '../../base/turns';
import { attribute, holds } from './attribution';
import type { Heading, Step } from './change';
import { Copies } from './copies';
import { Journal } from './journal';
import { defaultLimits, type Limits } from './limits';
import { scan, type Edit } from './scan';
import { Snapshot } from './snapshot';
import { underWayStore, type Activity } from './under-way';

interface TrackerEvents {
  /** Steps were added to a change. */
  grown: [change: Heading, steps: readonly Step[]];
  /** Copying has come so far. `done` reaches `total` at the end, also if it fails. */
  progress: [done: number, total: number];
}

/**
 * Looks at the folder before and after all that may change it, keeps a copy of each file, and puts
 * each edit in the change of whoever was at work. One look is made at a time.
 */
export class Tracker extends EventEmitter<TrackerEvents> {
  readonly copies: Copies;
  readonly journal: Journal;
  /** The desks whose own path a file is. */
  ownersOf: (file: string) => readonly string[] = () => [];

  private readonly snapshots = new Map<string, Snapshot>();
  private readonly underWay: ReturnType<typeof underWayStore>;
  private readonly activities = new Set<Activity>();
  /** Those of the activities that are over, each with its last look, after which it is dropped. */
  private readonly ended = new Map<Activity, Promise<void> | undefined>();
  /** Looks at a whole folder that have not begun yet, and so serve all who ask meanwhile. */
  private readonly waitingLooks = new Map<string, Promise<void>>();
  private readonly turns = new Turns();
  private lastStepAt = 0;

  constructor(
    folder: string,
    readonly state: string,
    readonly limits: Limits = defaultLimits,
  ) {
    super();
    this.copies = new Copies(state);
    this.journal = new Journal(folder, state);
    this.underWay = underWayStore(state);
    for (const stored of this.underWay.read().activities) {
      const activity: Activity = { ...stored, state: 'cut-off' };
      this.activities.add(activity);
      this.ended.set(activity, undefined);
    }
  }

  /** Settles once all that it could change has a copy. If this throws, it must not run. */
  async begin(wanted: Omit<Activity, 'since' | 'state'>): Promise<Activity> {
    const activity: Activity = { ...wanted, since: Date.now(), state: 'running' };
    await this.lookFor(activity);
    this.underWay.write({ activities: [...this.activities, activity] });
    this.activities.add(activity);
    return activity;
  }

  /** Runs `task` as an activity. */
  async during<T>(wanted: Omit<Activity, 'since' | 'state'>, task: () => Promise<T>): Promise<T> {
    const activity = await this.begin(wanted);
    try {
      return await task();
    } finally {
      await this.end(activity);
    }
  }

  /** Follows on from a command whose process runs on after its call has returned. */
  continueInBackground(command: Activity): Activity {
    const activity: Activity = { ...command, state: 'background' };
    this.activities.add(activity);
    this.underWay.write({ activities: [...this.activities] });
    return activity;
  }

  /** Settles once what it did is in its change. If this throws, the next look makes up for it. */
  async end(activity: Activity): Promise<void> {
    if (!this.activities.has(activity)) return;
    const ending = this.lookFor(activity).then(() => this.drop([activity]));
    this.ended.set(activity, ending);
    await ending;
  }

  /** For one that has not run after all. */
  cancel(activity: Activity): void {
    this.drop([activity]);
  }

  /** Records all that has been done so far, or all that belongs to one change. */
  async catchUp(change?: Heading): Promise<void> {
    const wanted = [...this.activities].filter((one) => !change || one.change.id === change.id);
    await Promise.all(
      wanted.map((activity) => {
        if (!this.ended.has(activity)) return this.lookFor(activity);
        const again = (): Promise<void> => this.end(activity);
        return this.ended.get(activity)?.catch(again) ?? again();
      }),
    );
  }

  /** Call it once no process is left that could change files. */
  async close(): Promise<void> {
    await Promise.all([...this.activities].map((activity) => this.end(activity)));
    await this.inTurn(() => Promise.resolve());
  }

  /** Brings the snapshot of `root` up to date, for these paths alone if they are given. */
  look(root: string, only?: readonly string[]): Promise<void> {
    const waiting = this.waitingLooks.get(root);
    if (waiting) return waiting;
    const look = this.inTurn(() => {
      if (!only) this.waitingLooks.delete(root);
      return this.record(root, only);
    });
    if (!only) this.waitingLooks.set(root, look);
    return look;
  }

  /** Runs `task` while no look is under way. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.turns.take(task);
  }

  snapshotOf(root: string): Snapshot {
    let snapshot = this.snapshots.get(root);
    if (snapshot?.copiedBytes && !existsSync(this.copies.folder)) snapshot.remove();
    if (!snapshot || snapshot.isLost) snapshot = new Snapshot(root, this.state);
    this.snapshots.set(root, snapshot);
    return snapshot;
  }

  /** For a working folder that has gone. */
  forget(root: string): void {
    this.snapshotOf(root).remove();
    this.snapshots.delete(root);
  }

  private async lookFor({ roots, paths, isExact }: Activity): Promise<void> {
    await Promise.all(
      roots.map(async (root) => {
        const only = isExact ? paths.filter((file) => holds(root, file)) : undefined;
        if (only?.length !== 0 && existsSync(root)) await this.look(root, only);
      }),
    );
  }

  private async record(root: string, only?: readonly string[]): Promise<void> {
    const { copies, limits } = this;
    const snapshot = this.snapshotOf(root);
    const seenWhole = [...this.ended.keys()].filter(({ roots }) => !only && roots.join() === root);
    const onProgress = (done: number, total: number): void =>
      void this.emit('progress', done, total);
    try {
      const { edits, updates } = await scan(snapshot, { copies, limits, only, onProgress });
      // In this order, a crash can only lead to an edit being seen twice.
      this.addSteps(edits);
      snapshot.update(updates);
    } finally {
      onProgress(0, 0);
    }
    this.drop(seenWhole);
  }

  private addSteps(edits: readonly Edit[]): void {
    if (this.activities.size === 0) return;
    const now = (this.lastStepAt = Math.max(Date.now(), this.lastStepAt + 1));
    const evidence = { activities: [...this.activities], ownersOf: this.ownersOf, knownEditsOf };
    const found = new Map<string, { change: Heading; steps: Step[] }>();
    for (const edit of edits) {
      const at = edit.after?.ctimeMs ?? now;
      const { changes, ...certainty } = attribute(edit, { ...evidence, at });
      const step = {
        path: this.journal.pathOf(edit.file),
        at: now,
        before: edit.before?.version,
        after: edit.after?.version,
        ...certainty,
      };
      for (const change of changes) {
        const steps = found.get(change.id)?.steps ?? [];
        steps.push(step);
        found.set(change.id, { change, steps });
      }
    }
    for (const { change, steps } of found.values()) {
      this.journal.add(change, steps);
      this.emit('grown', change, steps);
    }
  }

  private drop(activities: readonly Activity[]): void {
    const count = this.activities.size;
    for (const activity of activities) {
      this.activities.delete(activity);
      this.ended.delete(activity);
    }
    if (this.activities.size === count) return;
    if (this.activities.size === 0) this.underWay.clear();
    else this.underWay.write({ activities: [...this.activities] });
  }
}
