import fs from 'node:fs';
import { unlessMissing } from '../../base/errors';

export const newline = 0x0a;

export interface Block {
  /** Its place in the file. */
  start: number;
  bytes: Buffer;
}

/** A stretch of a file in blocks of whole lines. Only the last block may lack its line end. */
export function* readBlocks(
  file: string,
  start: number,
  end: number,
  size: number,
): Generator<Block> {
  const descriptor = unlessMissing(() => fs.openSync(file, 'r'));
  if (descriptor === undefined) return;
  try {
    let buffer = Buffer.allocUnsafe(Math.min(size, Math.max(0, end - start)));
    while (start < end) {
      const wanted = Math.min(buffer.length, end - start);
      const count = fs.readSync(descriptor, buffer, 0, wanted, start);
      if (count === 0) return;
      const isLast = count < wanted || start + count === end;
      const length = buffer.subarray(0, count).lastIndexOf(newline) + 1 || (isLast ? count : 0);
      if (length === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
      // The buffer is used again, so a block is good only until the next one is asked for.
      else yield { start, bytes: buffer.subarray(0, length) };
      start += length;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Each line of `bytes` without its line end, with its place. */
export function* linesIn(bytes: Buffer): Generator<Block> {
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(newline, start);
    const end = found < 0 ? bytes.length : found;
    yield { start, bytes: bytes.subarray(start, end) };
    start = end + 1;
  }
}

export function readRange(file: string, start: number, length: number): Buffer {
  const descriptor = fs.openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}
