import { stateFolder } from '../../base/state';
import { deskFolder } from '../../core/desk/conversations';
import type { Entry } from '../../core/desk/entry';
import { historyAround, type Stretch } from '../../core/desk/history';
import type { Exchange } from '../../core/exchange/exchange';
import { perform, user } from '../../core/operation';
import { listExchanges } from '../../core/records';
import { listChanges, type Change } from '../changes';

/** All that a conversation shows of a stretch of time. */
export interface Records {
  entries: Entry[];
  /** Those from and to the desk in the time of `entries`, oldest first. */
  exchanges: Exchange[];
  /** What the work in `entries` did to files. */
  changes: Change[];
  hasEarlier: boolean;
  hasLater: boolean;
}

/** More than entries have on average, even where many of them ask several desks. */
const exchangesPerEntry = 5;

export async function recordsOf(folder: string, desk: string, stretch: Stretch): Promise<Records> {
  const history = historyAround(deskFolder(stateFolder(folder), desk), stretch);
  const { entries, hasEarlier, hasLater } = history;
  const since = hasEarlier ? (entries[0]?.at ?? 0) : 0;
  const until = hasLater ? (entries.at(-1)?.at ?? 0) : Infinity;
  const last = hasLater ? undefined : (stretch.earlier + entries.length) * exchangesPerEntry;
  const context = { folder, caller: user };
  const exchanges = await perform(listExchanges, { desk, last }, context);
  return {
    ...history,
    exchanges: exchanges.filter(
      ({ at }) => Math.max(...Object.values(at)) >= since && at.queued <= until,
    ),
    changes: await perform(listChanges, { desk, since }, context),
  };
}
