import * as z from 'zod';
import { readSpend } from '../../core/spend/spend';
import { storedNotices } from '../../core/needs/needs';
import type { Exchange } from '../../core/exchange/exchange';
import { exchangesSince } from '../../core/exchange/records';
import { dayOf } from '../../base/day';
import { stateFolder } from '../../base/state';
import {
  Board,
  loadDecisions,
  finishTimes,
  blocksOn,
  type Layout,
  rowOf,
  ticketNotice,
  type Card,
} from '../queue';
import { isWithin, periodAround, periodKinds, type Period } from './period';
import { reportOn, saveReport } from './report';
import { anyone, fileOperation } from '../../core/operation';

const needSchema = z.object({ desk: z.string(), title: z.string(), tool: z.string() });

export const writeReport = fileOperation({
  name: 'today.report',
  description: 'Write a report on a day, week, month or quarter from the records.',
  input: z.object({
    period: z.enum(periodKinds).default('day'),
    /** Any time in the period; now by default. */
    at: z.number().optional(),
    /** What waits in the running office, if one runs. */
    needs: z.array(needSchema).optional(),
    save: z.boolean().default(true),
  }),
  callers: anyone,
  async run({ at = Date.now(), needs, save, ...input }, { folder }) {
    const board = new Board(folder);
    const period = periodAround(input.period, at);
    const waiting = needs ?? storedNotices(stateFolder(folder));
    const text = reportText(board.layout, period, board.cards(), waiting);
    return { file: save ? await saveReport(board.layout, period, text) : null, text };
  },
});

export function reportText(
  layout: Layout,
  period: Period,
  tickets: readonly Card[],
  needs: readonly z.output<typeof needSchema>[],
): string {
  const { folder } = layout;
  const blocks = blocksOn(tickets);
  const isUnanswered = ({ state, awaited, answer, retriedAs, at }: Exchange): boolean =>
    answer === null && (awaited || state === 'failed') && !retriedAs && isWithin(period, at.queued);
  const records = {
    tickets: tickets.map((ticket) => rowOf(ticket, blocks.get(ticket.file))),
    finishedAt: finishTimes(folder),
    decisions: loadDecisions(layout),
    unanswered: exchangesSince(stateFolder(folder), period.start).filter(isUnanswered),
    needs: needs.filter(({ tool }) => tool !== ticketNotice),
    spend: readSpend(folder, dayOf(period.start), dayOf(period.end - 1)),
  };
  return reportOn(period, records, layout.reports);
}
