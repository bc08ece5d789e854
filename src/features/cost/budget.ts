import path from 'node:path';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { WriteQueue } from '../../base/write-queue';
import { renamed } from '../../core/spend/sums';
import { readSection } from '../../core/team/config';
import { setInConfig } from '../../core/team/edit-config';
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
  /** The team's cap as the user last set it in Desks. That amount needs no trust in the folder. */
  chosenTeamDailyUsd: z.number().optional(),
  /** The day to which `raises` and `warned` belong. */
  day: z.string().default(''),
  raises: z
    .array(
      z.object({
        desk: z.string().optional(),
        usd: z.number(),
        isDefault: z.boolean(),
        /** What the files said at the time, or null for no cap. The raise ends when that changes. */
        replaces: z.number().nullable().optional(),
      }),
    )
    .default([]),
  warned: z.array(z.string()).default([]),
});

type BudgetState = z.output<typeof budgetStateSchema>;

/** The caps of one folder: those in its files, and what the user has set privately. */
export class Budget {
  private readonly store: Store<typeof budgetStateSchema>;
  private state: BudgetState;

  constructor(
    private readonly folder: string,
    private readonly writes = new WriteQueue(),
  ) {
    this.store = new Store(path.join(stateFolder(folder), 'budget.json'), budgetStateSchema);
    this.state = this.store.read();
  }

  /** `problem` says why desks.json cannot be read. */
  caps(team: Team, day: Day): { caps: Cap[]; problem?: string } {
    const { teamDailyUsd, problem } = this.teamCap();
    const isChosen = teamDailyUsd === this.state.chosenTeamDailyUsd;
    const caps = capsOf({
      // The user may have meant to set a cap, so the default then holds on a subscription too.
      teamDailyUsd: teamDailyUsd ?? (problem === undefined ? undefined : defaultTeamDailyUsd),
      desks: team.desks.map(({ name, desk }) => ({ name, dailyUsd: desk.dailyUsd })),
      trusted: isChosen || trustStore(this.folder).read().trusted,
      raises: this.validRaises(team, this.stateOn(day)).map(({ desk, usd, isDefault }) => ({
        desk,
        usd,
        isDefault,
      })),
    });
    return { caps, problem };
  }

  /** Notes the caps in the files: a later slip in desks.json lifts none, and an edit ends a raise. */
  remember(team: Team): void {
    const raises = this.validRaises(team, this.state);
    this.save({ ...this.state, raises, lastTeamDailyUsd: this.teamCap().teamDailyUsd });
  }

  raise(team: Team, day: Day, { desk, usd, isDefault }: Cap): void {
    const state = this.stateOn(day);
    const others = state.raises.filter((raise) => raise.desk !== desk);
    const replaces = this.writtenCap(team, desk);
    this.save({ ...state, raises: [...others, { desk, usd, isDefault, replaces }] });
  }

  rename(from: string, to: string): void {
    this.save({ ...this.state, raises: renamed(this.state.raises, from, to) });
  }

  /** Sets the team's cap for good. It ends today's raise, even if the file had this amount already. */
  async setTeamCap(usd: number): Promise<void> {
    await setInConfig(this.folder, ['budget', 'teamDailyUsd'], usd);
    const raises = this.state.raises.filter(({ desk }) => desk !== undefined);
    this.save({ ...this.state, raises, chosenTeamDailyUsd: usd });
  }

  /** Whether this is the first time today that `warning` comes up. */
  isFirstToday(day: Day, warning: string): boolean {
    const state = this.stateOn(day);
    if (state.warned.includes(warning)) return false;
    this.save({ ...state, warned: [...state.warned, warning] });
    return true;
  }

  private save(state: BudgetState): void {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.writes.add(() => this.store.write(state), this.store);
  }

  private stateOn(day: Day): BudgetState {
    return this.state.day === day ? this.state : { ...this.state, day, raises: [], warned: [] };
  }

  private validRaises(team: Team, { raises }: BudgetState): BudgetState['raises'] {
    return raises.filter(({ desk, replaces }) => {
      // A definition can be missing for a moment, while it is saved.
      const isMissing = desk !== undefined && !team.desks.some(({ name }) => name === desk);
      return replaces === undefined || isMissing || replaces === this.writtenCap(team, desk);
    });
  }

  private writtenCap({ desks }: Team, desk: string | undefined): number | null {
    if (desk === undefined) return this.teamCap().teamDailyUsd ?? null;
    return desks.find(({ name }) => name === desk)?.desk.dailyUsd ?? null;
  }

  private teamCap(): { teamDailyUsd?: number; problem?: string } {
    try {
      return readSection(this.folder, budgetSection);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { teamDailyUsd: this.state.lastTeamDailyUsd, problem: error.message };
    }
  }
}
