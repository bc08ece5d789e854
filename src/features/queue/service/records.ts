import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { Log } from '../../../base/log';
import { recordSchema, type TicketRecord } from '../machine/record';
import { StoredSet } from '../stored-set';
import { identityOf, type Card } from '../ticket';

const lineSchema = z.object({ ticket: z.string(), record: recordSchema });

/** Keeps each ticket's record in private state. A ticket's last line counts. */
export class TicketRecords {
  private readonly log: Log<typeof lineSchema>;
  private readonly known: Map<string, TicketRecord>;
  /** Release 0.1.0 kept only which tickets it had begun, and only as hashes. */
  private readonly begun: StoredSet;

  constructor(state: string) {
    this.log = new Log(path.join(state, 'ticket-records.jsonl'), lineSchema);
    this.known = new Map(Array.from(this.log.read(), ({ ticket, record }) => [ticket, record]));
    this.begun = new StoredSet(state, 'begun-tickets');
  }

  of(ticket: Card): TicketRecord {
    const identity = identityOf(ticket);
    const record = this.known.get(identity);
    if (record || !this.begun.has(identity)) return record ?? {};
    return { started: ticket.started ?? 1, isOver: ticket.status !== 'doing' };
  }

  save(ticket: Card, record: TicketRecord): void {
    const identity = identityOf(ticket);
    const stored = recordSchema.parse(JSON.parse(JSON.stringify(record)));
    if (isDeepStrictEqual(stored, this.known.get(identity) ?? {})) return;
    this.known.set(identity, stored);
    try {
      this.log.append({ ticket: identity, record: stored });
    } catch (error) {
      // The work goes on with a full disk, and this office still has the record.
      console.error(error);
    }
  }
}
