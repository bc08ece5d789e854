import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';

const schema = z.object({
  started: z.boolean().default(false),
  /** The kind of credential that paid when the user started it. */
  paidBy: z.string().optional(),
});

/** Whether the user has started the team, and not stopped it since. */
export function startedStore(state: string): Store<typeof schema> {
  return new Store(path.join(state, 'team.json'), schema);
}
