import { dayOf, type Day } from '../../base/day';
import { WriteQueue } from '../../base/write-queue';
import type { Charge } from '../../core/spend/charge';
import type { PlanLimit } from '../../core/spend/plan-limit';
import type { Team } from '../../core/team/team';
import { Budget } from './budget';
import { capStatusOf, type Cap, type CapStatus } from './caps';
import { PlanUse } from './plan-use';
import { Ledger } from '../../core/spend/ledger';
import { merged, renamed } from '../../core/spend/sums';
import { totalsOf, type Totals } from '../../core/spend/spend';

/** Today's spend, and how it stands against each cap. */
export interface CostToday extends Totals {
  day: Day;
  caps: CapStatus[];
  /** A subscription's limits, where Claude Code has reported them. */
  plan: PlanLimit[];
  /** Why desks.json cannot be read. The team's cap as last read holds meanwhile. */
  problem?: string;
}

/** Today's charges and caps. They are kept in memory, so the caps hold whatever the disk does. */
export class TodaysSpend {
  readonly budget: Budget;
  readonly plan: PlanUse;
  private readonly ledger: Ledger;
  private page?: { day: Day; charges: Charge[] };
  private limits?: { caps: Cap[]; problem?: string };

  constructor(
    folder: string,
    private readonly team: () => Team,
    private readonly writes = new WriteQueue(),
  ) {
    this.ledger = new Ledger(folder);
    this.budget = new Budget(folder, writes);
    this.plan = new PlanUse(folder, writes);
  }

  today(): CostToday {
    const { day, charges } = this.open();
    const { caps, problem } = (this.limits ??= this.budget.caps(this.team(), day));
    return {
      day,
      ...totalsOf(charges),
      caps: caps.map((cap) => capStatusOf(cap, charges)),
      plan: this.plan.current(),
      problem,
    };
  }

  /** Has the caps read again. */
  forgetCaps(): void {
    this.limits = undefined;
  }

  add(charge: Charge): void {
    const page = this.open();
    page.charges = merged([...page.charges, charge]);
    this.writes.add(() => this.ledger.add(page.day, charge));
  }

  rename(from: string, to: string): void {
    const page = this.open();
    page.charges = merged(renamed(page.charges, from, to));
    this.writes.add(() => this.ledger.rename(from, to));
    this.budget.rename(from, to);
  }

  private open(): { day: Day; charges: Charge[] } {
    const day = dayOf(Date.now());
    if (this.page?.day === day) return this.page;
    this.forgetCaps();
    return (this.page = { day, charges: this.ledger.charges(day) });
  }
}
