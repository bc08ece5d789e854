import type { Entry } from '../../core/desk/entry';
import type { Exchange } from '../../core/exchange/exchange';
import type { Change } from '../changes';

/** One thing on a desk's conversation page. Talk is taken from exchanges, which are never cut short. */
export type Item = { key: string } & (
  | { kind: 'entry'; entry: Entry }
  /** The desk asked. It `isWaiting` until its call ends, which the answers may outlast. */
  | { kind: 'ask'; exchanges: Exchange[]; isWaiting: boolean }
  | { kind: 'reply'; exchange: Exchange }
  /** A message that failed before the desk read it, and so has no entry. */
  | { kind: 'unread'; exchange: Exchange }
  /** It stands after the last entry of its work. */
  | { kind: 'change'; change: Change }
);

/** `exchanges` are those from and to the desk, oldest first. */
export function timelineOf(
  desk: string,
  entries: readonly Entry[],
  exchanges: readonly Exchange[],
  changes: readonly Change[] = [],
): Item[] {
  const lastEntries = new Map(entries.map((entry) => [entry.work, entry]));
  const changesAfter = (entry: Entry): Item[] =>
    changes
      .filter(({ work }) => work !== undefined && lastEntries.get(work) === entry)
      .map((change) => ({ key: change.id, kind: 'change', change }));
  const current = exchanges.filter(({ retriedAs }) => retriedAs === undefined);
  const unread = current
    .filter(({ to, at }) => to === desk && at.failed !== undefined && at.delivered === undefined)
    .sort((a, b) => failedAt(a) - failedAt(b));
  const unreadBefore = (time: number): Item[] => {
    const count = unread.findIndex((exchange) => failedAt(exchange) >= time);
    return unread
      .splice(0, count < 0 ? unread.length : count)
      .map((exchange) => ({ key: exchange.id, kind: 'unread', exchange }));
  };
  return [
    ...entries.flatMap((entry) => [
      ...unreadBefore(entry.at),
      itemOf(entry, current),
      ...changesAfter(entry),
    ]),
    ...unreadBefore(Infinity),
  ];
}

function failedAt({ at }: Exchange): number {
  return at.failed ?? at.queued;
}

function itemOf(entry: Entry, exchanges: readonly Exchange[]): Item {
  const key = entry.id;
  if (entry.kind !== 'tool' || entry.callId === undefined) return { key, kind: 'entry', entry };
  const asked = exchanges.filter(({ askCallId }) => askCallId === entry.callId);
  if (asked.length > 0) return { key, kind: 'ask', exchanges: asked, isWaiting: !entry.result };
  const exchange = exchanges.find(({ replyCallId }) => replyCallId === entry.callId);
  return exchange ? { key, kind: 'reply', exchange } : { key, kind: 'entry', entry };
}
