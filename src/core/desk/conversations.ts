import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { segmentFor } from '../../base/paths';
import { isAlive, type ProcessMark } from '../../base/process';
import { Store } from '../../base/store';

const conversationSchema = z.object({
  key: z.string(),
  /** The agent's id of the session. */
  id: z.string(),
  /** Where it works, if not in the desk's own folder. */
  folder: z.string().optional(),
});
type Conversation = z.output<typeof conversationSchema>;

const schema = z.object({
  /** The key of the user's standing conversation. */
  current: z.string().default('main'),
  /** Changes with each fresh start. */
  era: z.string().default(''),
  /** Least recently used first. */
  sessions: z.array(conversationSchema).default([]),
  /** The terminal process that has the standing conversation. */
  borrower: z.string().optional(),
});

const maxRemembered = 500;

/** The private folder of one desk. */
export function deskFolder(state: string, name: string): string {
  return path.join(state, 'desks', segmentFor(name));
}

/**
 * The conversations of one desk: the user's standing one, and one for each ticket, job or side
 * question. Each has a key, under which it resumes after any sleep, crash or other work.
 */
export class Conversations {
  private readonly store: Store<typeof schema>;
  private known: z.output<typeof schema>;

  constructor(folder: string) {
    this.store = new Store(path.join(folder, 'conversations.json'), schema);
    this.known = this.store.read();
  }

  /** The key of the user's own conversation. Only a fresh start changes it. */
  get standing(): string {
    const { current } = this.known;
    // Release 0.1.0 left a shared desk in the conversation of whoever had asked last.
    return current.startsWith('asker:') ? this.forQuestion('user') : current;
  }

  /** The process of the terminal that has the standing conversation, while it runs. */
  get terminal(): ProcessMark | undefined {
    const { borrower } = this.known;
    return borrower && isAlive(borrower) ? borrower : undefined;
  }

  /** The key for what one asker asks about one subject, so that a follow-up finds the first question. */
  forQuestion(asker: string, subject?: string): string {
    return `asker:${this.known.era}:${asker}${subject === undefined ? '' : `:${subject}`}`;
  }

  sessionOf(key: string): string | undefined {
    return this.find(key)?.id;
  }

  /** A conversation whose worktree has been cleared away goes on in the desk's own folder. */
  folderOf(key: string): string | undefined {
    const folder = this.find(key)?.folder;
    return folder !== undefined && existsSync(folder) ? folder : undefined;
  }

  remember(key: string, id: string, folder?: string): void {
    const latest = this.known.sessions.at(-1);
    if (latest?.key === key && latest.id === id) return;
    const sessions = [...this.others(key), { key, id, folder }].filter(
      (session, at, all) => at >= all.length - maxRemembered || session.key === this.standing,
    );
    this.save({ sessions });
  }

  forget(key: string): void {
    this.save({ sessions: this.others(key) });
  }

  /** Begins the standing conversation and the side questions anew. Open work keeps its own. */
  startAfresh(): void {
    const era = randomUUID();
    this.save({ current: era, era });
  }

  /** Takes another desk's conversations under keys that are free here. Tells if the standing one was. */
  takeOver(other: Conversations): boolean {
    const keyOf = (key: string): string => (key === other.standing ? this.standing : key);
    const isFree = ({ key }: Conversation): boolean => !this.find(keyOf(key));
    const moving = other.known.sessions.filter(isFree);
    const staying = other.known.sessions.filter((session) => !isFree(session));
    const moved = moving.map((session) => ({ ...session, key: keyOf(session.key) }));
    this.save({ sessions: [...moved, ...this.known.sessions] });
    other.save({ sessions: staying });
    return moving.some(({ key }) => key === other.standing);
  }

  setTerminal(borrower: ProcessMark): void {
    this.save({ borrower });
  }

  private find(key: string): Conversation | undefined {
    return this.known.sessions.find((session) => session.key === key);
  }

  private others(key: string): Conversation[] {
    return this.known.sessions.filter((session) => session.key !== key);
  }

  private save(change: Partial<z.output<typeof schema>>): void {
    this.known = { ...this.known, ...change };
    this.store.write(this.known);
  }
}
