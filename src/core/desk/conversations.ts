import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import { segmentFor } from '../../base/paths';
import { isAlive, type ProcessMark } from '../../base/process';
import { Store } from '../../base/store';

const schema = z.object({
  current: z.string().default('main'),
  /** Changes with each fresh start. */
  era: z.string().default(''),
  /** Claude Code's session id for each conversation, least recently used first. */
  sessions: z.array(z.object({ key: z.string(), id: z.string() })).default([]),
  /** The terminal process that has the current conversation. */
  borrower: z.string().optional(),
});

const remembered = 100;

/** The private folder of one desk. */
export function deskFolder(state: string, name: string): string {
  return path.join(state, 'desks', segmentFor(name));
}

/** Which conversations a desk has, so that it can resume them after any sleep or crash. */
export class Conversations {
  private readonly store: Store<typeof schema>;
  private known: z.output<typeof schema>;

  constructor(folder: string) {
    this.store = new Store(path.join(folder, 'conversations.json'), schema);
    this.known = this.store.read();
  }

  get current(): string {
    return this.known.current;
  }

  get borrower(): ProcessMark | undefined {
    const { borrower } = this.known;
    return borrower && isAlive(borrower) ? borrower : undefined;
  }

  /** The key of the conversation with one asker, for a desk that keeps them apart. */
  keyFor(asker: string): string {
    return `asker:${this.known.era}:${asker}`;
  }

  sessionOf(key: string): string | undefined {
    return this.known.sessions.find((session) => session.key === key)?.id;
  }

  makeCurrent(key: string): void {
    if (key !== this.current) this.save({ current: key });
  }

  remember(key: string, id: string): void {
    const latest = this.known.sessions.at(-1);
    if (latest?.key === key && latest.id === id) return;
    // However many jobs run aside, the current conversation stays.
    const sessions = [...this.others(key), { key, id }].filter(
      (session, at, all) => at >= all.length - remembered || session.key === this.current,
    );
    this.save({ sessions });
  }

  forget(key: string): void {
    this.save({ sessions: this.others(key) });
  }

  /** Makes a new conversation the current one. Work that is still open keeps its own. */
  startAfresh(): void {
    const era = randomUUID();
    this.save({ current: era, era });
  }

  lendTo(borrower: ProcessMark): void {
    this.save({ borrower });
  }

  private others(key: string): z.output<typeof schema>['sessions'] {
    return this.known.sessions.filter((session) => session.key !== key);
  }

  private save(change: Partial<z.output<typeof schema>>): void {
    this.known = { ...this.known, ...change };
    this.store.write(this.known);
  }
}
