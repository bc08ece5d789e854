import * as z from 'zod';
import type { Exchange } from './exchange/exchange';
import { afterCrash, changed, readExchanges, storedWaits } from './exchange/records';
import { lockHolder } from '../base/lock';
import { officeLock, stateFolder } from '../base/state';
import { anyone, fileOperation } from './operation';

/* What the office has recorded. Reading it needs no office. */

export const listExchanges = fileOperation({
  name: 'exchanges.list',
  description: 'List exchanges, oldest first.',
  input: z.object({
    desk: z.string().optional(),
    subject: z.string().optional(),
    last: z.int().positive().optional(),
  }),
  callers: anyone,
  run({ desk, subject, last }, { folder }): Exchange[] {
    const state = stateFolder(folder);
    const isOfficeUp = lockHolder(officeLock(state)) !== undefined;
    const fits = (exchange: Exchange): boolean =>
      (desk === undefined || [exchange.from, exchange.to].includes(desk)) &&
      (subject === undefined || exchange.subject === subject);
    const exchanges = readExchanges(state, fits, last);
    if (isOfficeUp) return exchanges;
    const lasting = new Set([...storedWaits(state)].map(({ id }) => id));
    return exchanges.map((exchange) =>
      lasting.has(exchange.id) ? exchange : changed(exchange, afterCrash(exchange) ?? {}),
    );
  },
});
