import path from 'node:path';
import * as z from 'zod';
import { pathHash } from '../../base/paths';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { planSchema } from './operations';

const keptMs = 86_400_000;

const pendingSchema = z.object({
  /** The handoff as it was when the plan was made. */
  text: z.string(),
  plan: planSchema,
  plannedBy: z.enum(['claude', 'user']),
  costUsd: z.number().optional(),
});
const storeSchema = z.object({ at: z.number().default(0), pending: pendingSchema.optional() });

type Pending = z.output<typeof pendingSchema>;

/** A plan that the user changed or paid for, and has not applied. It outlasts a reload, for a day. */
export class PendingPlan {
  private readonly store: Store<typeof storeSchema>;

  constructor(file: string) {
    const name = `${pathHash(file)}.plan.json`;
    this.store = new Store(path.join(desksHome(), 'distilled', name), storeSchema);
  }

  read(): Pending | undefined {
    const { at, pending } = this.store.read();
    return Date.now() - at < keptMs ? pending : undefined;
  }

  write(pending: Pending | undefined): void {
    if (pending) this.store.write({ at: Date.now(), pending });
    else this.store.clear();
  }
}
