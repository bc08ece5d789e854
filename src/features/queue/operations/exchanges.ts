import * as z from 'zod';
import { stateFolder } from '../../../base/state';
import type { Exchange } from '../../../core/exchange/exchange';
import { exchangesAbout } from '../../../core/exchange/records';
import { anyone, fileOperation } from '../../../core/operation';
import { subjectOf } from '../ticket';

export const ticketExchanges = fileOperation({
  name: 'queue.exchanges',
  description: 'List the exchanges that the work on a ticket led to.',
  input: z.object({ id: z.string() }),
  callers: anyone,
  run: (ticket, { folder }): Exchange[] => exchangesAbout(stateFolder(folder), subjectOf(ticket)),
});
