import * as z from 'zod';
import type { Exchange } from '../../../core/exchange/exchange';
import { retry } from '../../../core/exchange/operations';
import { returns } from '../../../core/operation';
import { page, type Focus } from '../../../editor/pages/contract';

export const exchangesPage = page({
  name: 'exchanges',
  params: z.object({}),
  state: returns<{ exchanges: Exchange[]; focus?: Focus }>(),
  /** The exchanges that changed. */
  events: returns<Exchange[]>(),
  requests: { retry: { input: retry.input } },
});
