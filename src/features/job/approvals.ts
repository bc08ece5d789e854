import path from 'node:path';
import * as z from 'zod';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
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
});
const approvalsSchema = z.object({ jobs: z.array(approvalSchema).default([]) });

export type Approval = z.output<typeof approvalSchema>;

export function fingerprintOf(job: Job): string {
  return shortHash(JSON.stringify(job));
}

/** What the user has said to each job's triggers. It is private, so no file can approve itself. */
export class Approvals {
  private readonly store: Store<typeof approvalsSchema>;
  private jobs: Approval[];

  constructor(folder: string) {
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
    const fingerprint = fingerprintOf(job);
    this.put({ name, fingerprint, approved, scheduledTo: Date.now(), met: [], owed: [] });
  }

  put(approval: Approval): void {
    const jobs = [...this.jobs.filter(({ name }) => name !== approval.name), approval];
    this.store.write({ jobs });
    this.jobs = jobs;
  }
}
