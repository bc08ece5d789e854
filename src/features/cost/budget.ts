import path from 'node:path';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { readSection } from '../../core/team/config';
import type { Team } from '../../core/team/team';
import { trustStore } from '../../core/team/trust';
import { capsOf, defaultTeamDailyUsd, type Cap } from './caps';
import type { Day } from '../../base/day';

export const budgetSection = {
  key: 'budget',
  holds: ['teamDailyUsd', 'dailyUsd'],
  schema: z
    .strictObject({
      teamDailyUsd: z
        .number()
        .nonnegative()
        .optional()
        .describe(
          `The team pauses when it has spent this many US dollars in a day. Without it the cap is $${defaultTeamDailyUsd}, and only warns on a subscription.`,
        ),
    })
    .default({})
    .describe('Caps on spending. A desk has its own under "desk.dailyUsd" in its definition.'),
};

const budgetStateSchema = z.object({
  /** The team's cap as last read, which holds while desks.json is broken. */
  lastTeamDailyUsd: z.number().optional(),
  /** The day to which `raises` and `warned` belong. */
  day: z.string().default(''),
  raises: z
    .array(z.object({ desk: z.string().optional(), usd: z.number(), isDefault: z.boolean() }))
    .default([]),
  warned: z.array(z.string()).default([]),
});

type BudgetState = z.output<typeof budgetStateSchema>;

/** The caps of one folder: those in its files, and what the user has privately made of them. */
export class Budget {
  private readonly store: Store<typeof budgetStateSchema>;

  constructor(private readonly folder: string) {
    this.store = new Store(path.join(stateFolder(folder), 'budget.json'), budgetStateSchema);
  }

  /** `problem` says why desks.json cannot be read. */
  caps(team: Team, day: Day): { caps: Cap[]; problem?: string } {
    const { teamDailyUsd, problem } = this.teamCap();
    const caps = capsOf({
      teamDailyUsd,
      desks: team.desks.map(({ name, desk }) => ({ name, dailyUsd: desk.dailyUsd })),
      trusted: trustStore(this.folder).read().trusted,
      raises: this.stateOn(day).raises,
    });
    return { caps, problem };
  }

  /** Notes the team's cap, so that a later slip in desks.json does not lift it. */
  remember(): void {
    const state = this.store.read();
    const { teamDailyUsd } = this.teamCap();
    if (state.lastTeamDailyUsd !== teamDailyUsd) {
      this.store.write({ ...state, lastTeamDailyUsd: teamDailyUsd });
    }
  }

  raise(day: Day, { desk, usd, isDefault }: Cap): void {
    const state = this.stateOn(day);
    const others = state.raises.filter((raise) => raise.desk !== desk);
    this.store.write({ ...state, raises: [...others, { desk, usd, isDefault }] });
  }

  /** Whether this is the first time today that `warning` comes up. */
  isNews(day: Day, warning: string): boolean {
    const state = this.stateOn(day);
    if (state.warned.includes(warning)) return false;
    this.store.write({ ...state, warned: [...state.warned, warning] });
    return true;
  }

  private stateOn(day: Day): BudgetState {
    const state = this.store.read();
    return state.day === day ? state : { ...state, day, raises: [], warned: [] };
  }

  private teamCap(): { teamDailyUsd?: number; problem?: string } {
    try {
      return readSection(this.folder, budgetSection);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The user may have meant to set a cap, so the default holds on a subscription too.
      const { lastTeamDailyUsd = defaultTeamDailyUsd } = this.store.read();
      return { teamDailyUsd: lastTeamDailyUsd, problem: error.message };
    }
  }
}
