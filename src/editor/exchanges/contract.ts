import * as z from 'zod';
import type { Exchange } from '../../exchange/exchange';
import { retry } from '../../operations/exchanges';
import { returns } from '../../operations/operation';
import { page, type Focus } from '../pages/contract';

export const exchangesPage = page({
  name: 'exchanges',
  params: z.object({}),
  state: returns<{ exchanges: Exchange[]; focus?: Focus }>(),
  /** The exchanges that changed. */
  events: returns<Exchange[]>(),
  requests: { retry: { input: retry.input } },
});
