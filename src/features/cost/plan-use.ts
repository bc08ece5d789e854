import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import type { WriteQueue } from '../../base/write-queue';
import { planLimitSchema, type PlanLimit } from '../../core/spend/plan-limit';

const schema = z.object({ limits: z.array(planLimitSchema).default([]) });

/** A subscription's limits, as a desk's process last reported them. */
export class PlanUse {
  private readonly store: Store<typeof schema>;
  private limits?: PlanLimit[];

  constructor(
    folder: string,
    private readonly writes: WriteQueue,
  ) {
    this.store = new Store(path.join(stateFolder(folder), 'plan-use.json'), schema);
  }

  /** Those that have not been reset since. */
  current(): PlanLimit[] {
    this.limits ??= this.store.read().limits;
    return this.limits.filter(({ resetsAt }) => resetsAt > Date.now());
  }

  /** A report may name only some of the limits. */
  update(reported: readonly PlanLimit[]): void {
    const keyOf = ({ period, model = '' }: PlanLimit): string => `${period} ${model}`;
    const latest = new Map([...this.current(), ...reported].map((limit) => [keyOf(limit), limit]));
    const limits = [...latest.values()].sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
    this.limits = limits;
    this.writes.add(() => this.store.write({ limits }), this);
  }
}
