import { roundUsd } from './usd';

/** How far a reading that is rounded to the cent can lie above the truth. */
const roundingUsd = 0.005001;

/**
 * Turns the running total of one process into charges. Readings come two ways and may overtake each
 * other: rounded ones when the process is asked, and exact ones at the end of a turn.
 */
export class Meter {
  /** `bookedUsd` is what the process's conversation had cost before it started. */
  constructor(private bookedUsd: number) {}

  /** The amount to charge for a reading. Zero for one that is stale or brings nothing new. */
  read(totalUsd: number, isExact: boolean): number {
    const gap = roundUsd(totalUsd - this.bookedUsd);
    if (gap < (isExact ? -roundingUsd : 0)) return 0;
    this.bookedUsd = totalUsd;
    return gap;
  }
}
