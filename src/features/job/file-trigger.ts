import type { Watcher } from '../../base/watch';
import { isUnchanged, type FilePatterns, type Version } from './file-patterns';

/** Files often come in a batch, or are written in parts. */
const stillSeconds = 5;
/** One file that never comes to rest must not hold the others back. */
const longestWaitSeconds = 60;

/** A file's path and its version, or `undefined` for one that is gone. */
export type FileChange = [name: string, version: Version | undefined];

export function withChanges(
  files: Readonly<Record<string, Version>>,
  changes: readonly FileChange[],
): Record<string, Version> {
  const all = new Map([...Object.entries(files), ...changes]);
  return Object.fromEntries(
    [...all].flatMap(([name, version]) => (version ? [[name, version]] : [])),
  );
}

interface FileTriggerHost {
  /** The files as they were when last dealt with. It outlasts the office. */
  handled(): Readonly<Record<string, Version>>;
  saveHandled(files: Record<string, Version>): void;
  isOwnFile(name: string): boolean;
  onPending(): void;
}

/**
 * Finds the files that a job has not seen, once they are still. It compares them with what was
 * handled, so it also finds what arrived while nothing was watching.
 */
export class FileTrigger {
  /** Settles once the files have been read, and changes are being seen. */
  readonly ready: Promise<void>;
  private readonly watcher: Watcher;
  private readonly unsettled = new Map<
    string,
    { version?: Version; seconds: number; isOwn: boolean }
  >();
  private readonly settled = new Map<string, Version | undefined>();
  private timer?: NodeJS.Timeout;
  private isDisposed = false;

  constructor(
    private readonly patterns: FilePatterns,
    private readonly countsRemovals: boolean,
    private readonly host: FileTriggerHost,
  ) {
    this.watcher = patterns.watch((names) => this.note(names));
    this.ready = this.watcher.ready.then(() => {
      const present = new Map(Object.entries(patterns.list()));
      const names = new Set([...present.keys(), ...Object.keys(host.handled())]);
      this.note([...names].filter((name) => !this.isHandled([name, present.get(name)])));
    });
  }

  /** The changes that call for a run. */
  pending(): FileChange[] {
    for (const change of this.settled) if (this.isHandled(change)) this.settled.delete(change[0]);
    return [...this.settled];
  }

  markHandled(changes: readonly FileChange[]): void {
    if (changes.every((change) => this.isHandled(change))) return;
    this.host.saveHandled(withChanges(this.host.handled(), changes));
  }

  dispose(): void {
    this.isDisposed = true;
    clearInterval(this.timer);
    this.watcher.dispose();
  }

  private handledVersion(name: string): Version | undefined {
    const handled = this.host.handled();
    return Object.hasOwn(handled, name) ? handled[name] : undefined;
  }

  private isHandled([name, version]: FileChange): boolean {
    return isUnchanged(this.handledVersion(name), version);
  }

  private note(names: readonly string[]): void {
    if (this.isDisposed) return;
    for (const name of names) {
      this.settled.delete(name);
      const version = this.patterns.versionOf(name);
      this.unsettled.set(name, { version, seconds: 0, isOwn: this.host.isOwnFile(name) });
    }
    if (this.unsettled.size > 0) this.timer ??= setInterval(() => this.tick(), 1000);
  }

  /** Looks at the files itself, since a watcher drops events that come in quick succession. */
  private tick(): void {
    for (const [name, file] of this.unsettled) {
      const version = this.patterns.versionOf(name);
      file.seconds = version === file.version ? file.seconds + 1 : 0;
      file.version = version;
    }
    const still = [...this.unsettled].filter(([, { seconds }]) => seconds >= stillSeconds);
    const isOverdue = still.some(([, { seconds }]) => seconds >= longestWaitSeconds);
    if (still.length < this.unsettled.size && !isOverdue) return;

    const gone = still.filter(([, { version }]) => !version);
    const lost = new Set(gone.map(([name]) => this.handledVersion(name)));
    const kept = new Set(still.map(([, { version }]) => version));
    const passedOver: FileChange[] = [];
    for (const [name, { version, isOwn }] of still) {
      const isMove = version ? lost.has(version) : kept.has(this.handledVersion(name));
      if (isOwn || isMove || !(version ?? this.countsRemovals)) passedOver.push([name, version]);
      else this.settled.set(name, version);
      this.unsettled.delete(name);
    }
    if (this.unsettled.size === 0) {
      clearInterval(this.timer);
      this.timer = undefined;
    }
    this.markHandled(passedOver);
    this.host.onPending();
  }
}
