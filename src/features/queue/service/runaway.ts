import type { Work } from '../../../core/desk/work';

const hourMs = 3_600_000;
const maxAddedAnHour = 100;

/** Measures the tickets that desks add, so that those which go on without end can be held. */
export class RunawayMeter {
  private addedAt: number[] = [];
  private readonly depths = new WeakMap<Work, number>();

  /** `depthOf` gives the depth of the ticket that a subject names. */
  constructor(private readonly depthOf: (subject: string | undefined) => number) {}

  /** What this work adds comes after tickets of that depth. */
  follow(work: Work, depth: number): void {
    this.depths.set(work, depth);
  }

  /** Counts one that was added in this work, also if another desk had asked for the work. */
  count(work: Work | undefined, now: number): { depth: number; isTooMany: boolean } {
    this.addedAt = [...this.addedAt.filter((at) => now - at < hourMs), now];
    const before = Math.max(
      (work && this.depths.get(work)) ?? 0,
      this.depthOf(work?.message.subject),
    );
    return { depth: before + 1, isTooMany: this.addedAt.length > maxAddedAnHour };
  }
}
