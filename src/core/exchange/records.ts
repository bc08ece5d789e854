import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { dayOf } from '../../base/day';
import { unlessMissing } from '../../base/errors';
import { namesIn } from '../../base/folders';
import { Log, sizeOf } from '../../base/log';
import { mebibyte } from '../../base/text';
import { WriteQueue } from '../../base/write-queue';
import { exchangeSchema, type Exchange } from './exchange';
import { heldUpByUser } from './user';

const recordSchema = exchangeSchema.partial().extend({
  id: z.string(),
  at: exchangeSchema.shape.at.partial().optional(),
  /** Written just before a process is handed the question or the late answer, so that neither goes twice. */
  sent: z.enum(['question', 'answer']).optional(),
});

type ExchangeRecord = z.output<typeof recordSchema>;
/** An exchange's first record is all of it; each later one is what changed. */
export type Change = Omit<ExchangeRecord, 'id'>;
export type StoredExchange = Exchange & Pick<Change, 'sent'>;

const currentName = 'latest.jsonl';
const longLogBytes = 2 * mebibyte;

export function changed(exchange: StoredExchange, change: Change): StoredExchange {
  return { ...exchange, ...change, at: { ...exchange.at, ...change.at } };
}

function isOpen({ state, fromDesk, awaited, sent }: StoredExchange): boolean {
  if (state === 'answered') return fromDesk && awaited && sent !== 'answer';
  return state === 'queued' || state === 'delivered';
}

/** What the end of an office means for an exchange: one that a process had may have had effects. */
export function afterCrash(exchange: StoredExchange): Change | undefined {
  if (exchange.sent !== 'question' || !isOpen(exchange) || exchange.state === 'answered') {
    return undefined;
  }
  const reason = t('The office ended while {0} had this question.', exchange.to);
  return { state: 'failed', reason, at: { failed: Date.now() } };
}

type RecordLog = Log<typeof recordSchema>;

/** In a folder of their own, since each write beside the watched stores would wake their watchers. */
function logOf(state: string, name: string): RecordLog {
  return new Log(path.join(state, 'exchanges', name), recordSchema);
}

/** The names of the logs that were set aside, oldest first. None holds an exchange begun after its name. */
function setAsideTimes(state: string): number[] {
  return namesIn(path.join(state, 'exchanges'))
    .filter((name) => /^\d+\.jsonl$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
}

function logsSince(state: string, since = 0): RecordLog[] {
  const earlier = setAsideTimes(state).filter((time) => time >= since);
  return [...earlier.map((time) => `${time}.jsonl`), currentName].map((name) => logOf(state, name));
}

/** The exchanges that fit, oldest first. With `last`, only as many logs are read as it takes. */
export function readExchanges(
  state: string,
  fits: (exchange: Exchange) => boolean = () => true,
  last = Infinity,
): StoredExchange[] {
  const logs = logsSince(state);
  for (let count = last === Infinity ? logs.length : 1; ; count *= 2) {
    const found = fold(logs.slice(-count)).filter(fits);
    if (found.length >= last || count >= logs.length) return found.slice(-last);
  }
}

/** The exchanges begun from a time on. Older logs are not read. */
export function exchangesSince(state: string, since: number): StoredExchange[] {
  return fold(logsSince(state, since)).filter(({ at }) => at.queued >= since);
}

/** The exchanges that one piece of work led to, such as `ticket:ID`. */
export function exchangesAbout(state: string, subject: string): StoredExchange[] {
  return search(state, subject, (exchange) => exchange.subject === subject);
}

/** The exchanges that outlast an office, because they wait for the user. */
export function storedWaits(state: string): Set<StoredExchange> {
  const log = logOf(state, currentName);
  const mayHaveAny = unlessMissing(() => readFileSync(log.file))?.includes('"to":"user"');
  return heldUpByUser(mayHaveAny ? fold([log]).filter(isOpen) : []);
}

export function findExchange(state: string, id: string): StoredExchange | undefined {
  const fits = (exchange: Exchange): boolean => exchange.id === id;
  return fold([logOf(state, currentName)]).find(fits) ?? search(state, id, fits)[0];
}

/** Parses only the logs that hold `value`, or news of a match, since searching bytes is far quicker. */
function search(
  state: string,
  value: string,
  fits: (exchange: Exchange) => boolean,
): StoredExchange[] {
  const exchanges = new Map<string, StoredExchange>();
  for (const log of logsSince(state)) {
    const bytes = unlessMissing(() => readFileSync(log.file));
    const mayChange = [...exchanges.values()].filter(({ state }) => state !== 'returned');
    const words = [value, ...mayChange.map(({ id }) => id)];
    if (!words.some((word) => bytes?.includes(JSON.stringify(word)))) continue;
    foldInto(exchanges, log);
    for (const exchange of exchanges.values()) if (!fits(exchange)) exchanges.delete(exchange.id);
  }
  return oldestFirst(exchanges);
}

/** The office's log of exchanges. It holds the open ones and the latest; the rest are set aside. */
export class ExchangeLog {
  private readonly log: RecordLog;
  private readonly writes = new WriteQueue();
  private setAsideAtBytes = longLogBytes;
  private lastBegunAt: number;

  constructor(readonly state: string) {
    this.log = logOf(state, currentName);
    this.lastBegunAt = statSync(this.log.file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  }

  /** Stores a new exchange, or throws. A long log or an earlier day's is set aside first. */
  begin(exchange: Exchange): void {
    const isNewDay = dayOf(exchange.at.queued) !== dayOf(this.lastBegunAt);
    const isDue = isNewDay || sizeOf(this.log.file) > this.setAsideAtBytes;
    if (this.flush() && isDue) this.setAside();
    this.log.append(exchange);
    this.lastBegunAt = exchange.at.queued;
  }

  /** Stores a change now, or throws. */
  append(id: string, change: Change): void {
    this.flush();
    this.log.append({ ...change, id });
  }

  /** Stores a change as soon as the disk takes it. */
  appendWhenAble(id: string, change: Change): void {
    this.writes.add(() => this.log.append({ ...change, id }));
  }

  /** Tells whether all is stored. */
  flush(): boolean {
    return this.writes.flush();
  }

  stillOpen(): StoredExchange[] {
    return fold([this.log]).filter(isOpen);
  }

  /** A crash in between leaves records in both logs, which read as one. */
  private setAside(): void {
    const exchanges = new Map<string, StoredExchange>();
    const aboutEarlierLogs = foldInto(exchanges, this.log);
    const all = [...exchanges.values()];
    const over = all.filter((exchange) => !isOpen(exchange));
    if (over.length + aboutEarlierLogs.length > 0) {
      const afterLast = (setAsideTimes(this.state).at(-1) ?? 0) + 1;
      const time = over.reduce((latest, { at }) => Math.max(latest, at.queued), afterLast);
      logOf(this.state, `${time}.jsonl`).rewrite([...aboutEarlierLogs, ...over]);
      this.log.rewrite(all.filter(isOpen));
    }
    // However many stay open, each is read again only a few times.
    this.setAsideAtBytes = 2 * sizeOf(this.log.file) + longLogBytes;
  }
}

function fold(logs: RecordLog[]): StoredExchange[] {
  const exchanges = new Map<string, StoredExchange>();
  for (const log of logs) foldInto(exchanges, log);
  return oldestFirst(exchanges);
}

/** Gives the records of exchanges that it does not know. */
function foldInto(exchanges: Map<string, StoredExchange>, log: RecordLog): ExchangeRecord[] {
  const unknown: ExchangeRecord[] = [];
  for (const record of log.read()) {
    const known = exchanges.get(record.id) ?? exchangeSchema.safeParse(record).data;
    if (known) exchanges.set(record.id, changed(known, record));
    else unknown.push(record);
  }
  return unknown;
}

function oldestFirst(exchanges: Map<string, StoredExchange>): StoredExchange[] {
  return [...exchanges.values()].sort((a, b) => a.at.queued - b.at.queued);
}
