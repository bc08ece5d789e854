import path from 'node:path';
import * as z from 'zod';
import { namesIn } from '../../base/folders';
import { Log } from '../../base/log';
import { stateFolder } from '../../base/state';
import { kinds } from './action';

const base = { at: z.number(), desk: z.string() };
const call = { ...base, tool: z.string(), action: z.string() };

const recordSchema = z.discriminatedUnion('type', [
  /** The desk ended a turn. */
  z.object({ ...base, type: z.literal('worked') }),
  z.object({ ...base, type: z.literal('passed'), tool: z.string() }),
  z.object({
    ...call,
    type: z.enum(['approved', 'denied']),
    kinds: z.array(z.enum(kinds)),
    /** `nobody`: the request was withdrawn before anyone answered. */
    by: z.enum(['user', 'standing', 'gatekeeper', 'rule', 'nobody']),
    /** The gate had let it through, and the permissions then did not. */
    isAfterGate: z.boolean().optional(),
    reason: z.string().optional(),
  }),
  z.object({
    ...call,
    type: z.literal('refused'),
    why: z.enum(['owned', 'private', 'impersonates', 'error']),
    file: z.string().optional(),
    owners: z.array(z.string()).optional(),
  }),
  z.object({
    ...base,
    type: z.literal('wrote'),
    file: z.string(),
    owners: z.array(z.string()),
    /** Release 0.1.0 did not tell. */
    change: z.enum(['added', 'edited', 'removed']).optional(),
    isUncertain: z.boolean().optional(),
    /** Though uncertain, nobody else is known to have been at work. */
    isLikely: z.boolean().optional(),
  }),
]);

export type AuditRecord = z.output<typeof recordSchema>;

const maxActionLength = 2000;

/** What each desk did, in a file for each month, so that a report reads only what it covers. */
export class AuditLog {
  private readonly folder: string;
  private current?: Log<typeof recordSchema>;

  constructor(workspace: string) {
    this.folder = path.join(stateFolder(workspace), 'audit');
  }

  append(record: AuditRecord): void {
    const file = path.join(this.folder, fileNameAt(record.at));
    if (this.current?.file !== file) this.current = new Log(file, recordSchema);
    this.current.append(
      'action' in record ? { ...record, action: record.action.slice(0, maxActionLength) } : record,
    );
  }

  /** From oldest to newest. */
  *since(start: number): Generator<AuditRecord> {
    const names = namesIn(this.folder);
    for (const name of names
      .filter((one) => one >= fileNameAt(start) && one.endsWith('.jsonl'))
      .sort()) {
      for (const record of new Log(path.join(this.folder, name), recordSchema).read()) {
        if (record.at >= start) yield record;
      }
    }
  }
}

function fileNameAt(at: number): string {
  return `${new Date(at).toISOString().slice(0, 7)}.jsonl`;
}
