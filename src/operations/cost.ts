import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Budget } from '../cost/budget';
import { standingOf, type Standing } from '../cost/caps';
import { addDays, dayOf, type Day } from '../cost/day';
import { Ledger } from '../cost/ledger';
import { readSpend, totalsOf, type Spend, type Totals } from '../cost/spend';
import { InputError } from '../files/errors';
import { loadTeam } from '../team/team';
import { anyone, fileOperation, officeOperation, onlyUser, returns, topic } from './operation';

/** Today's spend, and how it stands against each cap. */
export interface CostToday extends Totals {
  day: Day;
  caps: Standing[];
  /** Why desks.json cannot be read. The team's cap as last read holds meanwhile. */
  problem?: string;
}

export const costTopic = topic<CostToday>('cost');

const maxDays = 3660;
const day = z.iso.date('Write the day as YYYY-MM-DD.');

export const spend = fileOperation({
  name: 'cost.spend',
  description: 'Tell the estimated spend of a period, by desk, ticket, job and day.',
  input: z.object({
    from: day.optional(),
    to: day.optional(),
    /** The length of the period, in place of `from`. */
    days: z.int().min(1).max(maxDays).default(1),
  }),
  callers: anyone,
  run({ days, to = dayOf(Date.now()), from = addDays(to, 1 - days) }, { folder }): Spend {
    if (from > to)
      throw new InputError(t('The period starts on {0}, after its end on {1}.', from, to));
    return readSpend(folder, from, to);
  },
});

export const costToday = fileOperation({
  name: 'cost.today',
  description: "Tell today's estimated spend, and how it stands against each cap.",
  input: z.object({}),
  callers: anyone,
  run(_input, { folder }): CostToday {
    const day = dayOf(Date.now());
    const charges = new Ledger(folder).charges(day);
    const { caps, problem } = new Budget(folder).caps(loadTeam(folder), day);
    return {
      day,
      ...totalsOf(charges),
      caps: caps.map((cap) => standingOf(cap, charges)),
      problem,
    };
  },
});

export const raiseCap = officeOperation({
  name: 'cost.raise',
  description: "Set the team's or a desk's cap for today. Work that it held back goes on.",
  input: z.object({
    desk: z.string().optional(),
    /** By default, as much room again as the cap gave. */
    usd: z.number().nonnegative().optional(),
  }),
  callers: onlyUser,
  output: returns<Standing>(),
});
