import type { Desk } from '../../core/team/team';
import { isContested, type ChangedFile } from '../changes';
import { type AuditRecord, planTool } from '../gate';

export const dayMs = 24 * 60 * 60 * 1000;
export const inactiveDays = 30;
const maxListed = 20;

type Decided = Extract<AuditRecord, { type: 'approved' | 'denied' }>;
type Wrote = Extract<AuditRecord, { type: 'wrote' }>;
type Refused = Extract<AuditRecord, { type: 'refused' }>;

/** What one desk did, beside what its definition gives it. */
export interface DeskAudit {
  name: string;
  role?: Desk['desk']['role'];
  lastActiveAt?: number;
  isInactive: boolean;
  /** Most used first. */
  toolsUsed: { tool: string; calls: number }[];
  /** `undefined` if its definition gives it every tool. */
  toolsNeverUsed?: string[];
  /** What became of each file, the latest first. */
  files: ChangedFile[];
  /** How many of them it added or edited. */
  filesWritten: number;
  /** Empty for a desk that has no `writes` to be outside of. */
  writesOutside: string[];
  sharedWrites: string[];
  counts: Record<'approved' | 'denied' | 'refused', number>;
  /** The newest of the requests and refusals, newest first. */
  latest: (Decided | Refused)[];
  unverifiedDones: { id: string; title: string }[];
}

export interface Audit {
  at: number;
  days: number;
  desks: DeskAudit[];
}

export interface Evidence {
  records: Iterable<AuditRecord>;
  unverifiedDones: readonly { desk: string; id: string; title: string }[];
  /** Whether an entry of a definition's `tools` gives a tool. */
  gives: (entry: string, tool: string) => boolean;
}

class Tally {
  lastActiveAt?: number;
  readonly calls = new Map<string, number>();
  readonly files = new Map<string, ChangedFile & { owners: string[]; isContested: boolean }>();
  readonly counts = { approved: 0, denied: 0, refused: 0 };
  readonly latest: DeskAudit['latest'] = [];

  add(record: AuditRecord): void {
    this.lastActiveAt = record.at;
    if (record.type === 'worked') return;
    if (record.type === 'wrote') return this.addFile(record);
    // The verdict on a plan follows the record of the call that asked for it.
    const hasPassed = record.type === 'passed' || record.type === 'approved';
    if (hasPassed && record.tool !== planTool) this.count(record.tool, 1);
    if (record.type === 'denied' && record.isAfterGate) this.count(record.tool, -1);
    if (record.type === 'passed') return;
    // A request that nobody answered is listed, but is no mark against the desk.
    if (record.type === 'refused' || record.by !== 'nobody') this.counts[record.type]++;
    if (this.latest.unshift(record) > maxListed) this.latest.pop();
  }

  private count(tool: string, more: number): void {
    const calls = (this.calls.get(tool) ?? 0) + more;
    if (calls > 0) this.calls.set(tool, calls);
    else this.calls.delete(tool);
  }

  /** A file that it made and then removed comes to nothing. */
  private addFile({ file: path, owners, change = 'edited', isUncertain, isLikely }: Wrote): void {
    const earlier = this.files.get(path)?.change;
    this.files.delete(path);
    if (earlier === 'added' && change === 'removed') return;
    const net = earlier === 'added' ? earlier : earlier && change === 'added' ? 'edited' : change;
    this.files.set(path, {
      path,
      change: net,
      owners,
      isContested: isContested({ isUncertain, isLikely }),
      ...(isUncertain && { uncertain: true }),
    });
  }
}

/** Sums up the records. It asks no model, and believes nothing that a desk said. */
export function auditDesks(desks: readonly Desk[], evidence: Evidence, now: number): DeskAudit[] {
  const tallies = new Map(desks.map(({ name }) => [name, new Tally()]));
  for (const record of evidence.records) tallies.get(record.desk)?.add(record);

  return desks.map(({ name, tools, desk }) => {
    const { lastActiveAt, calls, files, counts, latest } = tallies.get(name) ?? new Tally();
    const all = [...files.values()];
    // What may as well be someone else's doing is no mark against the desk.
    const written = (isWanted: (owners: string[]) => boolean): string[] =>
      all
        .filter(({ owners, isContested }) => !isContested && isWanted(owners))
        .map(({ path }) => path);
    return {
      name,
      role: desk.role,
      lastActiveAt,
      isInactive: lastActiveAt === undefined || now - lastActiveAt >= inactiveDays * dayMs,
      toolsUsed: [...calls]
        .map(([tool, count]) => ({ tool, calls: count }))
        .sort((a, b) => b.calls - a.calls),
      toolsNeverUsed: tools?.filter(
        (entry) => ![...calls.keys()].some((tool) => evidence.gives(entry, tool)),
      ),
      files: all.map(({ path, change, uncertain }) => ({ path, change, uncertain })).reverse(),
      filesWritten: all.filter(({ change }) => change !== 'removed').length,
      writesOutside: desk.writes ? written((owners) => !owners.includes(name)) : [],
      sharedWrites: written((owners) => owners.length > 1),
      counts,
      latest,
      unverifiedDones: evidence.unverifiedDones
        .filter((done) => done.desk === name)
        .map(({ id, title }) => ({ id, title })),
    };
  });
}
