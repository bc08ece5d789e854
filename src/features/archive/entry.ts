import { gunzipSync } from 'node:zlib';
import { passageOf, roles, type Passage, type Role } from '../../agents/claude/passages';
import type { TranscriptRecord } from '../../agents/claude/transcripts';
import { isRecord, jsonIn } from '../../base/validate';
import { newline, readRange } from './blocks';
import type { Copy } from './copy';

/** The head of one line of an index. A tab and the passage's folded text follow it. */
export interface Entry {
  at: number;
  role: Role;
  /** Where the gzipped block that holds its record starts, and its length. */
  block: number;
  length: number;
  /** Where the record starts in that block. */
  offset: number;
}

export const tab = 0x09;

export function indexLine({ at, role, block, length, offset }: Entry, folded: string): string {
  return `${at} ${roles.indexOf(role)} ${block} ${length} ${offset}\t${folded}\n`;
}

export function parseEntry(head: string): Entry {
  const [at = 0, role = 0, block = 0, length = 0, offset = 0] = head.split(' ').map(Number);
  return { at, role: roles[role] ?? 'other', block, length, offset };
}

/** A line that is no JSON object is a record of unknown shape, and so is searchable too. */
export function recordOf(line: Buffer): TranscriptRecord {
  const text = line.toString();
  const value = jsonIn(text);
  return isRecord(value) ? value : { text };
}

/** Reads exact words back from the records, unpacking a block once for neighbouring entries. */
export function passageReader(): (copy: Copy, entry: Entry) => Passage {
  let last = { key: '', bytes: Buffer.alloc(0) };
  return (copy, { role, block, length, offset }) => {
    const key = `${copy.stem} ${block}`;
    if (key !== last.key) last = { key, bytes: gunzipSync(readRange(copy.records, block, length)) };
    const line = last.bytes.subarray(offset, last.bytes.indexOf(newline, offset));
    return passageOf(recordOf(line)) ?? { role, text: '' };
  };
}
