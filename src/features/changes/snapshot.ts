import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { Log } from '../../base/log';
import { shortHash } from '../../base/paths';
import { hashOf, versionSchema } from './version';

const seenSchema = z.object({
  version: versionSchema,
  ino: z.number(),
  size: z.number(),
  mtimeMs: z.number(),
  /** Missing if it was seen so soon after a write that another could leave all times as they are. */
  ctimeMs: z.number().optional(),
  /** Why what a folder holds is not followed. `history` is a `.git`. */
  skipped: z.enum(['rebuilt', 'history', 'unreadable']).optional(),
});

/** A path as it was last seen. While its times stay the same, it need not be read again. */
export type Seen = z.output<typeof seenSchema>;

/** A path and what is there now: `null` for nothing. */
export type Update = [file: string, seen: Seen | null];

const recordSchema = z.object({
  root: z.string(),
  updates: z.array(z.tuple([z.string(), seenSchema.nullable()])),
});

const updatesPerRecord = 1000;
const nothing: ReadonlyMap<string, Seen> = new Map();

export function snapshotsFolder(state: string): string {
  return path.join(state, 'changes', 'snapshots');
}

/** The folder that a stored snapshot is of. */
export function rootOfSnapshot(file: string): string | undefined {
  const [first] = new Log(file, recordSchema).read();
  return first?.root;
}

/** All that one folder held when it was last looked at. Paths are absolute. */
export class Snapshot {
  /** How many files and folders it holds. */
  size = 0;
  /** The size of its files that have a copy. */
  copiedBytes = 0;

  private readonly folders = new Map<string, Map<string, Seen>>();
  private readonly log: Log<typeof recordSchema>;
  private loggedUpdates = 0;

  constructor(
    readonly root: string,
    state: string,
  ) {
    const file = path.join(snapshotsFolder(state), `${shortHash(root)}.jsonl`);
    this.log = new Log(file, recordSchema);
    for (const { updates } of this.log.read()) {
      this.apply(updates.map(([relative, seen]) => [root + relative, seen]));
    }
  }

  /** Whether someone has cleared the private state under it. */
  get isLost(): boolean {
    return this.loggedUpdates > 0 && !existsSync(this.log.file);
  }

  /** By name. */
  entriesIn(folder: string): ReadonlyMap<string, Seen> {
    return this.folders.get(folder) ?? nothing;
  }

  at(file: string): Seen | undefined {
    return this.entriesIn(path.dirname(file)).get(path.basename(file));
  }

  *below(folder: string): Generator<[file: string, seen: Seen]> {
    for (const [name, seen] of this.entriesIn(folder)) {
      const file = path.join(folder, name);
      yield [file, seen];
      if (seen.version.kind === 'folder') yield* this.below(file);
    }
  }

  update(updates: readonly Update[]): void {
    for (const record of this.recordsOf(updates)) this.log.append(record);
    this.apply(updates);
    if (this.loggedUpdates > this.size * 2 + updatesPerRecord) {
      this.log.rewrite(this.recordsOf([...this.below(this.root)]));
      this.loggedUpdates = this.size;
    }
  }

  remove(): void {
    rmSync(this.log.file, { force: true });
  }

  private recordsOf(updates: readonly Update[]): z.output<typeof recordSchema>[] {
    const { root } = this;
    return Array.from({ length: Math.ceil(updates.length / updatesPerRecord) }, (_, at) => ({
      root,
      updates: updates
        .slice(at * updatesPerRecord, (at + 1) * updatesPerRecord)
        .map(([file, seen]): Update => [file.slice(root.length), seen]),
    }));
  }

  private apply(updates: readonly Update[]): void {
    this.loggedUpdates += updates.length;
    for (const [file, seen] of updates) {
      const [folder, name] = [path.dirname(file), path.basename(file)];
      const entries = this.folders.get(folder) ?? new Map<string, Seen>();
      this.copiedBytes += copiedBytesOf(seen) - copiedBytesOf(entries.get(name));
      this.size += Number(seen !== null) - Number(entries.has(name));
      if (seen) entries.set(name, seen);
      else entries.delete(name);
      if (entries.size > 0) this.folders.set(folder, entries);
      else this.folders.delete(folder);
    }
  }
}

export function copiedBytesOf(seen: Seen | null | undefined): number {
  return seen && hashOf(seen.version) ? seen.size : 0;
}
