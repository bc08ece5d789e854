import { copyFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { unlessMissing } from '../../base/errors';
import { Log, sizeOf } from '../../base/log';
import { mebibyte } from '../../base/text';
import { exchangeSchema, type Exchange } from './exchange';

const recordSchema = exchangeSchema.partial().extend({
  id: z.string(),
  at: exchangeSchema.shape.at.partial().optional(),
  /** Written just before a process is handed the question or the late answer, so that neither goes twice. */
  sent: z.enum(['question', 'answer']).optional(),
});

/** An exchange's first record is all of it; each later one is what changed. */
export type Change = Omit<z.output<typeof recordSchema>, 'id'>;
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

/** In a folder of their own, since each write beside the watched stores would wake their watchers. */
function logOf(state: string, name: string): Log<typeof recordSchema> {
  return new Log(path.join(state, 'exchanges', name), recordSchema);
}

/** The exchanges that fit, oldest first. With `last`, only as many logs are read as it takes. */
export function readExchanges(
  state: string,
  fits: (exchange: Exchange) => boolean = () => true,
  last = Infinity,
): StoredExchange[] {
  const current = logOf(state, currentName);
  const earlier = (unlessMissing(() => readdirSync(path.dirname(current.file))) ?? [])
    .filter((name) => /^\d+\.jsonl$/.test(name))
    .sort();
  const logs = [...earlier.map((name) => logOf(state, name)), current];
  for (let count = last === Infinity ? logs.length : 1; ; count *= 2) {
    const found = fold(logs.slice(-count)).filter(fits);
    if (found.length >= last || count >= logs.length) return found.slice(-last);
  }
}

export function findExchange(state: string, id: string): StoredExchange | undefined {
  return readExchanges(state, (exchange) => exchange.id === id, 1)[0];
}

/** The office's log of exchanges. */
export class ExchangeLog {
  private readonly log: Log<typeof recordSchema>;
  private setAsideAtBytes = longLogBytes;

  constructor(readonly state: string) {
    this.log = logOf(state, currentName);
  }

  /** Stores a new exchange. A long log is set aside first, so that the latest stay quick to read. */
  begin(exchange: Exchange): void {
    if (sizeOf(this.log.file) > this.setAsideAtBytes) {
      copyFileSync(this.log.file, logOf(this.state, `${Date.now()}.jsonl`).file);
      this.log.rewrite(this.stillOpen());
      this.setAsideAtBytes = sizeOf(this.log.file) + longLogBytes;
    }
    this.log.append(exchange);
  }

  append(id: string, change: Change): void {
    this.log.append({ ...change, id });
  }

  stillOpen(): StoredExchange[] {
    return fold([this.log]).filter(isOpen);
  }
}

function fold(logs: Log<typeof recordSchema>[]): StoredExchange[] {
  const exchanges = new Map<string, StoredExchange>();
  for (const log of logs) {
    for (const record of log.read()) {
      const known = exchanges.get(record.id) ?? exchangeSchema.safeParse(record).data;
      if (known) exchanges.set(record.id, changed(known, record));
    }
  }
  return [...exchanges.values()];
}
