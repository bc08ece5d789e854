import fs from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { unlessMissing, writing } from './errors';
import { makePrivateFolder, privateMode } from './state';
import { formatVersion, refuseNewerFormat } from './store';
import { writeText } from './text';
import { jsonIn } from './validate';

const newline = 0x0a;
const chunkBytes = 256 * 1024;
const firstTailBytes = 32 * 1024;

/**
 * An append-only file of JSON lines in private state. A record that `append` returned for survives
 * the death of the process. A line torn by a crash or a full disk was never acknowledged, and is
 * passed over.
 */
export class Log<Schema extends z.ZodType<object>> {
  /** Whether the file is known to end with a whole line. */
  private isClean = false;

  constructor(
    readonly file: string,
    private readonly schema: Schema,
  ) {}

  append(record: z.output<Schema>): void {
    const lead = this.isClean || this.prepare() ? '' : '\n';
    this.isClean = false;
    writing(this.file, () =>
      fs.appendFileSync(this.file, lead + lineOf(record), { mode: privateMode }),
    );
    this.isClean = true;
  }

  /** The records from oldest to newest, in constant memory; with `lastBytes`, only the newest. */
  *read(lastBytes = Infinity): Generator<z.output<Schema>> {
    for (const line of readLines(this.file, Math.max(0, sizeOf(this.file) - lastBytes))) {
      const stored = jsonIn(line);
      refuseNewerFormat(stored, this.file);
      const record = this.schema.safeParse(stored);
      if (record.success) yield record.data;
    }
  }

  /** The records from the end back to one that `isOld`, and perhaps some before it. Oldest first. */
  recent(isOld: (record: z.output<Schema>) => boolean): z.output<Schema>[] {
    const size = sizeOf(this.file);
    for (let bytes = firstTailBytes; ; bytes *= 4) {
      const records = [...this.read(bytes)];
      if (bytes >= size || (records[0] && isOld(records[0]))) return records;
    }
  }

  /** Replaces the whole log. Only for a log that one process owns. */
  rewrite(records: readonly z.output<Schema>[]): void {
    makePrivateFolder(path.dirname(this.file));
    writeText(this.file, records.map(lineOf).join(''), privateMode);
  }

  private prepare(): boolean {
    makePrivateFolder(path.dirname(this.file));
    // Taking the line this way closes the file, which Windows could otherwise never replace.
    const [lastByte = ''] = readLines(this.file, Math.max(0, sizeOf(this.file) - 1));
    return lastByte === '';
  }
}

/** The lines of a file from the byte `start` on, read a chunk at a time. */
export function* readLines(file: string, start = 0): Generator<string, undefined> {
  const descriptor = unlessMissing(() => fs.openSync(file, 'r'));
  if (descriptor === undefined) return;
  try {
    let parts: Buffer[] = [];
    for (let position = start; ;) {
      const buffer = Buffer.allocUnsafe(chunkBytes);
      const chunk = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, chunkBytes, position));
      if (chunk.length === 0) break;
      position += chunk.length;
      const end = chunk.lastIndexOf(newline);
      if (end >= 0) {
        yield* Buffer.concat([...parts, chunk.subarray(0, end)])
          .toString()
          .split('\n');
        parts = [];
      }
      parts.push(chunk.subarray(end + 1));
    }
    const unfinished = Buffer.concat(parts);
    if (unfinished.length > 0) yield unfinished.toString();
  } finally {
    fs.closeSync(descriptor);
  }
}

export function sizeOf(file: string): number {
  return fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

function lineOf(record: object): string {
  return `${JSON.stringify({ v: formatVersion, ...record })}\n`;
}
