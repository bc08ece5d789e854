import path from 'node:path';
import * as z from 'zod';
import { Log } from '../../base/log';
import { stateFolder } from '../../base/state';
import type { Card } from './ticket';

/*
 * Moving a ticket to done changes only its status, so its file does not say when. Reports need to
 * know, and the time is kept in private state instead.
 */

const finishSchema = z.object({ id: z.string(), at: z.number() });

function finishLog(folder: string): Log<typeof finishSchema> {
  return new Log(path.join(stateFolder(folder), 'finishes.jsonl'), finishSchema);
}

export function recordFinish(folder: string, { id, finished }: Card): void {
  if (finished === undefined) finishLog(folder).append({ id, at: Date.now() });
}

/** A way to tell when a done ticket was finished, where any record says. */
export function finishTimes(folder: string): (ticket: Card) => number | undefined {
  const recorded = new Map(Array.from(finishLog(folder).read(), ({ id, at }) => [id, at]));
  return ({ id, finished, updated }) => finished ?? recorded.get(id) ?? updated;
}
