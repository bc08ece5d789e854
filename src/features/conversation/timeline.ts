import { groupBy } from '../../base/groups';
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
  | { kind: 'unread'; at: number; exchange: Exchange }
  /** Work that failed or was stopped, with the message that it was for. */
  | { kind: 'failure'; at: number; text: string; isError: boolean; exchange?: Exchange }
  | { kind: 'change'; change: Change }
  /** A turn that the desk took to update its handoff. */
  | { kind: 'upkeep'; entries: Entry[] }
);

type Notice = Entry & { kind: 'notice' };

/** A desk notes a failure as it happens, and its exchange fails at once or when the process has ended. */
const sameFailureMs = 60_000;

/** `exchanges` are those from and to the desk, oldest first. */
export function timelineOf(
  desk: string,
  entries: readonly Entry[],
  exchanges: readonly Exchange[],
  changes: readonly Change[] = [],
): Item[] {
  const failed = exchanges
    .filter(({ to, at }) => to === desk && at.failed !== undefined)
    .sort((a, b) => failedAt(a) - failedAt(b));
  const told = noticesOf(failed, entries);
  const noticed = new Set(told.values());
  const untold = failed.filter((exchange) =>
    isUnread(exchange) ? !exchange.retriedAs : !noticed.has(exchange),
  );
  const failuresBefore = (time: number): Item[] => {
    const count = untold.findIndex((exchange) => failedAt(exchange) >= time);
    return untold.splice(0, count < 0 ? untold.length : count).map(failureOf);
  };

  const lastEntries = new Map(entries.map((entry) => [entry.work, entry]));
  const changesAfter = groupBy(changes, ({ work }) => work && lastEntries.get(work)?.id);
  const current = exchanges.filter(({ retriedAs }) => retriedAs === undefined);
  const asked = groupBy(current, ({ askCallId }) => askCallId);
  const replied = groupBy(current, ({ replyCallId }) => replyCallId);

  const itemOf = (entry: Entry): Item[] => {
    const key = entry.id;
    if (entry.kind === 'notice' && (entry.isError || told.has(entry))) {
      const exchange = told.get(entry);
      const { at, text, isError } = entry;
      // The card of a message that was never read says why.
      if (exchange && isUnread(exchange)) return [];
      return [{ key, kind: 'failure', at, text, isError, exchange }];
    }
    if (entry.kind !== 'tool') return [{ key, kind: 'entry', entry }];
    const [questions, [exchange] = []] = [
      asked.get(entry.callId ?? ''),
      replied.get(entry.callId ?? ''),
    ];
    if (questions) return [{ key, kind: 'ask', exchanges: questions, isWaiting: !entry.result }];
    return [exchange ? { key, kind: 'reply', exchange } : { key, kind: 'entry', entry }];
  };

  return withAnswersLast([
    ...entries.flatMap((entry) => [
      ...failuresBefore(entry.at),
      ...itemOf(entry),
      ...(changesAfter.get(entry.id) ?? []).map((change): Item => ({
        key: change.id,
        kind: 'change',
        change,
      })),
    ]),
    ...failuresBefore(Infinity),
  ]);
}

/** The notice that tells of each failure. Where one tells of several, it is that of the message that was read. */
function noticesOf(failed: readonly Exchange[], entries: readonly Entry[]): Map<Notice, Exchange> {
  const notices = groupBy(
    entries.filter((entry) => entry.kind === 'notice'),
    ({ text }) => text,
  );
  const told = new Map<Notice, Exchange>();
  for (const exchange of [
    ...failed.filter((each) => !isUnread(each)),
    ...failed.filter(isUnread),
  ]) {
    const distance = ({ at }: Notice): number => Math.abs(at - failedAt(exchange));
    const [nearest] = (notices.get(exchange.reason ?? '') ?? [])
      .filter((notice) => distance(notice) < sameFailureMs)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest && !told.has(nearest)) told.set(nearest, exchange);
  }
  return told;
}

function failureOf(exchange: Exchange): Item {
  const { id: key, reason: text = '', stopped } = exchange;
  const at = failedAt(exchange);
  if (isUnread(exchange)) return { key, kind: 'unread', at, exchange };
  return { key, kind: 'failure', at, text, isError: !stopped, exchange };
}

/** Folds each turn of upkeep into one item. That and the changes go ahead of the answer that they follow. */
function withAnswersLast(items: readonly Item[]): Item[] {
  const arranged: Item[] = [];
  let upkeep: Entry[] | undefined;
  const addBeforeAnswer = (item: Item): void => {
    const last = arranged.at(-1);
    const followsAnswer = last?.kind === 'entry' && last.entry.kind === 'text';
    arranged.splice(arranged.length - Number(followsAnswer), 0, item);
  };
  for (const item of items) {
    const entry = item.kind === 'entry' ? item.entry : undefined;
    if (entry?.kind === 'message' && entry.card?.kind === 'handoff') {
      upkeep = [entry];
      addBeforeAnswer({ key: item.key, kind: 'upkeep', entries: upkeep });
    } else if (entry?.work !== undefined && entry.work === upkeep?.[0]?.work) upkeep.push(entry);
    else if (item.kind === 'change') addBeforeAnswer(item);
    else arranged.push(item);
  }
  return arranged;
}

function isUnread({ at }: Exchange): boolean {
  return at.delivered === undefined;
}

function failedAt({ at }: Exchange): number {
  return at.failed ?? at.queued;
}
