import { t } from '@vscode/l10n';
import * as z from 'zod';
import { addDays, dayOf } from '../../base/day';
import { InputError } from '../../base/errors';
import {
  anyone,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  topic,
} from '../../core/operation';
import { readSpend, type Spend } from '../../core/spend/spend';
import { loadTeam } from '../../core/team/team';
import { TodaysSpend, type CostToday } from './today';
import type { CapStatus } from './caps';

export const costTopic = topic<CostToday>('cost');

const maxDays = 3660;
const day = z.iso.date({ error: () => t('Write the day as YYYY-MM-DD.') });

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
  run: (_input, { folder }) => new TodaysSpend(folder, () => loadTeam(folder)).today(),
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
  output: returns<CapStatus>(),
});

export const setTeamCap = officeOperation({
  name: 'cost.setTeamCap',
  description: "Set the team's daily cap in desks.json, in place of any raise for today.",
  input: z.object({ usd: z.number().nonnegative() }),
  callers: onlyUser,
});
