import { dayOf, type Day } from '../../base/day';
import type { Charge } from '../../core/spend/charge';
import type { Team } from '../../core/team/team';
import { Budget } from './budget';
import { standingOf, type Cap, type Standing } from './caps';
import { Ledger } from '../../core/spend/ledger';
import { merged } from '../../core/spend/sums';
import { totalsOf, type Totals } from '../../core/spend/spend';

/** Today's spend, and how it stands against each cap. */
export interface CostToday extends Totals {
  day: Day;
  caps: Standing[];
  /** Why desks.json cannot be read. The team's cap as last read holds meanwhile. */
  problem?: string;
}

/** Today's page of the ledger, held against the caps. */
export class Books {
  readonly budget: Budget;
  private readonly ledger: Ledger;
  private readonly unsaved: { day: Day; charge: Charge }[] = [];
  private page?: { day: Day; charges: Charge[] };
  private limits?: { caps: Cap[]; problem?: string };

  constructor(
    folder: string,
    private readonly team: () => Team,
  ) {
    this.ledger = new Ledger(folder);
    this.budget = new Budget(folder);
  }

  today(): CostToday {
    const { day, charges } = this.open();
    const { caps, problem } = (this.limits ??= this.budget.caps(this.team(), day));
    return {
      day,
      ...totalsOf(charges),
      caps: caps.map((cap) => standingOf(cap, charges)),
      problem,
    };
  }

  /** Has the caps read again. */
  forgetCaps(): void {
    this.limits = undefined;
  }

  /** On a full disk the charge still counts toward the caps, and is written with the next. */
  add(charge: Charge): void {
    const page = this.open();
    page.charges = merged([...page.charges, charge]);
    this.unsaved.push({ day: page.day, charge });
    try {
      for (let next = this.unsaved[0]; next; next = this.unsaved[0]) {
        this.ledger.add(next.day, next.charge);
        this.unsaved.shift();
      }
    } catch (error) {
      console.error(error);
    }
  }

  private open(): { day: Day; charges: Charge[] } {
    const day = dayOf(Date.now());
    if (this.page?.day === day) return this.page;
    this.forgetCaps();
    return (this.page = { day, charges: this.ledger.charges(day) });
  }
}
