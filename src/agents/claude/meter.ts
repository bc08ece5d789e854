import type { RunningCost } from './running-cost';
import { roundUsd } from '../../base/usd';

/**
 * Turns the running cost of one process into charges. Readings come two ways and may overtake each
 * other: rounded ones when the process is asked, and exact ones at the end of a turn.
 */
export class Meter {
  /** `booked` starts as what the conversation had cost before this process. */
  constructor(private booked: RunningCost = { usd: 0, errorUsd: 0 }) {}

  /** The amount to charge for a reading. Zero for one that is stale or brings nothing new. */
  read(reading: RunningCost): number {
    const gap = roundUsd(reading.usd - this.booked.usd);
    const isCorrection = reading.errorUsd === 0 && -gap <= this.booked.errorUsd;
    if (gap <= reading.errorUsd && !isCorrection) return 0;
    this.booked = reading;
    return gap;
  }
}
