import path from 'node:path';
import type { Day } from '../../base/day';
import { namesIn } from '../../base/folders';
import { Log } from '../../base/log';
import { stateFolder } from '../../base/state';
import { chargeSchema, type Charge } from './charge';
import { merged, renamed } from './sums';

/** What the desks of one folder have spent, in a log for each day. Only the office writes to it. */
export class Ledger {
  private readonly folder: string;
  private open?: { day: Day; log: Log<typeof chargeSchema> };

  constructor(workspace: string) {
    this.folder = path.join(stateFolder(workspace), 'ledger');
  }

  add(day: Day, charge: Charge): void {
    if (this.open?.day !== day) {
      this.open = { day, log: this.logOf(day) };
      // A day that is over shrinks to a line for each piece of work, so that a year reads quickly.
      const previous = this.days().findLast((other) => other < day);
      if (previous) this.logOf(previous).rewrite(this.charges(previous));
    }
    this.open.log.append(charge);
  }

  /** Books all that a desk has spent under its new name. */
  rename(from: string, to: string): void {
    this.open = undefined;
    for (const day of this.days()) {
      const charges = this.charges(day);
      if (charges.some(({ desk }) => desk === from))
        this.logOf(day).rewrite(renamed(charges, from, to));
    }
  }

  /** The days that have charges, oldest first. */
  days(): Day[] {
    return namesIn(this.folder)
      .flatMap((name) => /^\d{4}-\d\d-\d\d(?=\.jsonl$)/.exec(name) ?? [])
      .sort();
  }

  charges(day: Day): Charge[] {
    return merged(this.logOf(day).read());
  }

  private logOf(day: Day): Log<typeof chargeSchema> {
    return new Log(path.join(this.folder, `${day}.jsonl`), chargeSchema);
  }
}
