import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { createGunzip, gzip } from 'node:zlib';
import { passageOf } from '../../agents/claude/passages';
import {
  startFolderOf,
  subagentTypeOf,
  timeOf,
  titleOf,
  type Transcript,
} from '../../agents/claude/transcripts';
import { withLock } from '../../base/lock';
import { sizeOf } from '../../base/log';
import { jsonIn } from '../../base/validate';
import { makePrivateFolder } from '../../base/state';
import { mebibyte } from '../../base/text';
import { linesIn, newline, readBlocks, readRange } from './blocks';
import { beganIn, Copy, type CopyState } from './copy';
import { indexLine, recordOf, type Entry } from './entry';
import { fold } from './query';

const blockBytes = 256 * 1024;
/** How much is read under one hold of the lock, so that another process never waits long. */
const stepBytes = 16 * mebibyte;
/** A longer record is kept, but not searchable. */
export const maxSearchableBytes = 16 * mebibyte;
/** Enough to span whole records, whose last bytes alone are much alike. */
const tailBytes = 4096;

const pack = promisify(gzip);

/**
 * Brings the copy of one transcript up to date, if it began in `folder` (or anywhere, with none).
 * Gives the number of bytes that it took in, and stops between steps once `signal` aborts.
 */
export async function keepTranscript(
  root: string,
  transcript: Transcript,
  folder: string | undefined,
  signal?: AbortSignal,
): Promise<number> {
  const copy = Copy.of(root, transcript);
  const known = copy.store.read();
  if (known.stamp === stampOf(fs.statSync(transcript.file)) && copy.holds(known)) return 0;
  const start = known.folder || (startFolderOf(transcript.file) ?? '');
  if (folder !== undefined && !beganIn(folder, start)) return 0;

  const subagent = transcript.subagent && (subagentTypeOf(transcript) ?? 'subagent');
  const facts = { session: transcript.session, folder: start, subagent };
  let total = 0;
  for (let isDone = false; !isDone && !signal?.aborted;) {
    isDone = await withLock(copy.stem, async () => {
      const state = { ...copy.store.read(), ...facts };
      if (!copy.holds(state)) Object.assign(state, { read: 0, recordBytes: 0, indexBytes: 0 });
      total += await takeStep(transcript.file, copy, state);
      copy.store.write(state);
      return state.stamp !== '';
    });
  }
  return total;
}

/** Appends new records to the copy and moves `state` on. They count once the caller stores it. */
async function takeStep(file: string, copy: Copy, state: CopyState): Promise<number> {
  const stats = fs.statSync(file);
  // Claude Code sometimes rewrites a transcript. What it dropped stays here, and nothing is doubled.
  const isRewritten = state.read > 0 && tailOf(file, state.read) !== state.tail;
  const isAfterPurge = state.read === 0 && state.purgedAt !== undefined;
  const sift = isRewritten || isAfterPurge ? await onlyNewLines(copy, state) : undefined;
  const from = isRewritten ? 0 : state.read;
  const isAfterOpenLine = from > 0 && readRange(file, from - 1, 1)[0] !== newline;

  makePrivateFolder(path.dirname(copy.stem));
  const records = openAt(copy.records, state.recordBytes);
  const index = openAt(copy.index, state.indexBytes);
  try {
    state.read = from;
    state.indexBytes = sizeOf(copy.index);
    state.stamp = stampOf(stats);
    for (const { start, bytes } of readBlocks(file, from, stats.size, blockBytes)) {
      const isWhole = bytes.at(-1) === newline;
      if (!isWhole && jsonIn(bytes.toString()) === undefined) break;
      const lines = isWhole ? bytes : Buffer.concat([bytes, Buffer.of(newline)]);
      const isLateLineEnd = start === from && isAfterOpenLine && lines[0] === newline;
      const block = sift?.(lines) ?? lines.subarray(Number(isLateLineEnd));
      // The block is packed on another thread while this one reads it.
      const packing = pack(block, { level: 1, chunkSize: blockBytes });
      const passages = readPassages(block, state, stats.mtimeMs);
      const packed = await packing;
      const place = { block: state.recordBytes, length: packed.length };
      const text = passages.map(({ folded, ...head }) => indexLine({ ...head, ...place }, folded));
      state.recordBytes += append(records, packed);
      state.indexBytes += append(index, Buffer.from(text.join('')));
      state.read += bytes.length;
      if (!sift && state.read - from >= stepBytes) {
        state.stamp = '';
        break;
      }
    }
    fs.fsyncSync(records);
    fs.fsyncSync(index);
  } finally {
    fs.closeSync(records);
    fs.closeSync(index);
  }
  state.tail = tailOf(file, state.read);
  return state.read - from;
}

type Folded = Pick<Entry, 'at' | 'role' | 'offset'> & { folded: string };

/** Also notes the title and the latest time in `state`. */
function readPassages(block: Buffer, state: CopyState, writtenAt: number): Folded[] {
  const passages: Folded[] = [];
  for (const { start, bytes } of linesIn(block)) {
    if (bytes.length > maxSearchableBytes) continue;
    const record = recordOf(bytes);
    state.title = titleOf(record) ?? state.title;
    const passage = passageOf(record);
    if (!passage) continue;
    const at = timeOf(record) ?? (state.lastAt || Math.round(writtenAt));
    state.lastAt = Math.max(state.lastAt, at);
    passages.push({ at, role: passage.role, offset: start, folded: fold(passage.text) });
  }
  return passages;
}

/** Gives a filter that leaves out the lines which the copy has, and those which were purged. */
async function onlyNewLines(copy: Copy, state: CopyState): Promise<(lines: Buffer) => Buffer> {
  const { recordBytes, purgedAt } = state;
  const held = new Set<string>();
  if (recordBytes > 0) {
    const input = fs.createReadStream(copy.records, { end: recordBytes - 1 }).pipe(createGunzip());
    for await (const line of createInterface({ input })) held.add(hashOf(line));
  }
  const isNew = (line: Buffer): boolean =>
    !held.has(hashOf(line.toString().replace(/\r$/, ''))) &&
    (purgedAt === undefined || (timeOf(recordOf(line)) ?? 0) > purgedAt);
  return (lines) =>
    Buffer.concat(
      [...linesIn(lines)].flatMap(({ bytes }) => (isNew(bytes) ? [bytes, Buffer.of(newline)] : [])),
    );
}

function openAt(file: string, length: number): number {
  if (sizeOf(file) > length) fs.truncateSync(file, length);
  return fs.openSync(file, 'a', 0o600);
}

function append(descriptor: number, bytes: Buffer): number {
  fs.writeFileSync(descriptor, bytes);
  return bytes.length;
}

function stampOf({ size, mtimeMs }: fs.Stats): string {
  return `${size} ${mtimeMs}`;
}

function tailOf(file: string, end: number): string {
  const start = Math.max(0, end - tailBytes);
  return hashOf(readRange(file, start, end - start));
}

function hashOf(content: Buffer | string): string {
  return createHash('sha1').update(content).digest('base64');
}
