import path from 'node:path';
import * as z from 'zod';
import { mayBeProjectOf, type Transcript } from '../../agents/claude/transcripts';
import { namesIn } from '../../base/folders';
import { sizeOf } from '../../base/log';
import { isInside, shortHash } from '../../base/paths';
import { Store } from '../../base/store';

const stateSchema = z.object({
  session: z.string().default(''),
  /** The folder in which the conversation began. */
  folder: z.string().default(''),
  title: z.string().optional(),
  /** The agent definition that a subagent ran. */
  subagent: z.string().optional(),
  /** The original's size and time when it was last read to its end. */
  stamp: z.string().default(''),
  /** How many bytes of the original have been read, and a hash of the last of them. */
  read: z.int().default(0),
  tail: z.string().default(''),
  /** The valid lengths of the two files. Anything beyond is left from a crash. */
  recordBytes: z.int().default(0),
  indexBytes: z.int().default(0),
  lastAt: z.number().default(0),
  purgedAt: z.number().optional(),
});

export type CopyState = z.output<typeof stateSchema>;

/** The archive's copy of one transcript: three files with one stem. */
export class Copy {
  /** Every record as Claude Code wrote it, gzipped a block at a time. `gunzip` restores the whole. */
  readonly records: string;
  /** One line for each passage; see `entry.ts`. */
  readonly index: string;
  readonly store: Store<typeof stateSchema>;

  constructor(readonly stem: string) {
    this.records = `${stem}.jsonl.gz`;
    this.index = `${stem}.index`;
    this.store = new Store(`${stem}.json`, stateSchema);
  }

  static of(root: string, { project, session, subagent }: Transcript): Copy {
    return new Copy(path.join(root, project, subagent ? `${session}.${subagent}` : session));
  }

  /** Whether the records are all there. Someone may have deleted or cut the file. */
  holds({ recordBytes }: CopyState): boolean {
    return sizeOf(this.records) >= recordBytes;
  }

  get id(): string {
    return shortHash(this.stem).slice(0, 10);
  }
}

export interface Kept {
  copy: Copy;
  state: CopyState;
}

/** The copies of the conversations that began in `folder` or below it, or with no folder, all. */
export function keptIn(root: string, folder: string | undefined): Kept[] {
  return namesIn(root)
    .filter((project) => folder === undefined || mayBeProjectOf(folder, project))
    .flatMap((project) =>
      namesIn(path.join(root, project))
        .filter((name) => name.endsWith('.json'))
        .map((name) => new Copy(path.join(root, project, path.basename(name, '.json')))),
    )
    .map((copy) => ({ copy, state: copy.store.read() }))
    .filter(({ state }) => folder === undefined || beganIn(folder, state.folder));
}

export function beganIn(folder: string, start: string): boolean {
  return start !== '' && isInside(folder, start);
}
