import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';
import { isRecord } from '../../base/validate';
import type { Need } from './need';

const schema = z.object({ needs: z.array(z.custom<Need>(isRecord)).default([]) });

/** A copy of the lasting notices, to list them while no office runs. Their features keep the causes. */
export function lastingStore(state: string): Store<typeof schema> {
  return new Store(path.join(state, 'lasting-needs.json'), schema);
}
