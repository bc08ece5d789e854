import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { WriteQueue } from '../../base/write-queue';
import { FilePatterns } from './file-patterns';
import { withChanges, type FileChange } from './file-trigger';
import type { Job } from './job';

const approvalSchema = z.object({
  name: z.string(),
  /** The job as the user saw it. Any change to it asks again. */
  fingerprint: z.string(),
  approved: z.boolean(),
  /** Scheduled times up to this one have been dealt with. */
  scheduledTo: z.number(),
  /** The conditions that have had their run, and must end before they get another. */
  met: z.array(z.string()),
  /** Why a run is owed. Kept here so that it outlasts the office. */
  owed: z.array(z.string()),
  /** When its latest runs by files or conditions began, so that their limit outlasts the office. */
  recentRuns: z.array(z.number()).optional(),
  /** The version of each watched file that has been dealt with. */
  watched: z
    .object({ patterns: z.array(z.string()), files: z.record(z.string(), z.string()) })
    .optional(),
});
const approvalsSchema = z.object({ jobs: z.array(approvalSchema).default([]) });

export type Approval = z.output<typeof approvalSchema>;

export function fingerprintOf(job: Job): string {
  return shortHash(JSON.stringify(job));
}

/** What the user has said to each job's triggers. It is private, so no file can approve itself. */
export class Approvals {
  private readonly store: Store<typeof approvalsSchema>;
  private readonly writes = new WriteQueue();
  private jobs: Approval[];

  constructor(private readonly folder: string) {
    this.store = new Store(path.join(stateFolder(folder), 'triggers.json'), approvalsSchema);
    this.jobs = this.store.read().jobs;
  }

  /** `undefined` until the user has decided on the job as it now stands. */
  of(name: string, job: Job): Approval | undefined {
    const approval = this.jobs.find((other) => other.name === name);
    return approval?.fingerprint === fingerprintOf(job) ? approval : undefined;
  }

  /** Whether this job, or with no name any job, was approved in some form. */
  wasApproved(name: string | undefined): boolean {
    return this.jobs.some((job) => job.approved && job.name === (name ?? job.name));
  }

  decide(name: string, job: Job, approved: boolean): void {
    if (this.of(name, job)?.approved === approved) return;
    const approval: Approval = {
      ...{ name, fingerprint: fingerprintOf(job), approved },
      ...{ scheduledTo: Date.now(), met: [], owed: [] },
      watched: approved ? this.watchedFrom(name, job) : undefined,
    };
    const jobs = [...this.jobs.filter((other) => other.name !== name), approval];
    this.store.write({ jobs });
    this.jobs = jobs;
  }

  /** Another computer has run the jobs up to this time, and for the files that are here now. */
  passOver(handedOutAt: number): void {
    for (const approval of this.jobs) {
      const { watched, scheduledTo } = approval;
      approval.scheduledTo = Math.max(scheduledTo, handedOutAt);
      approval.owed = [];
      if (watched) watched.files = new FilePatterns(this.folder, watched.patterns).list();
    }
    this.save();
  }

  /** These files, as they are now, are no news to this job. */
  markHandled(name: string, files: readonly string[]): void {
    const watched = this.jobs.find((other) => other.name === name)?.watched;
    if (!watched) return;
    const patterns = new FilePatterns(this.folder, watched.patterns);
    const changes = files
      .filter((file) => patterns.matches(file))
      .map((file): FileChange => [file, patterns.versionOf(file)]);
    watched.files = withChanges(watched.files, changes);
    this.save();
  }

  /** Saves what the triggers have noted in the approvals. A full disk only delays that. */
  save(): void {
    this.writes.add(() => this.store.write({ jobs: this.jobs }), this.store);
  }

  flush(): void {
    this.writes.flush();
  }

  /** The files of today are no arrivals, unless they came while an edit waited for approval. */
  private watchedFrom(name: string, { on }: Job): Approval['watched'] {
    const patterns = on?.files;
    if (!patterns?.length) return undefined;
    const before = this.jobs.find((other) => other.name === name)?.watched;
    if (isDeepStrictEqual(before?.patterns, patterns)) return before;
    return { patterns, files: new FilePatterns(this.folder, patterns).list() };
  }
}
