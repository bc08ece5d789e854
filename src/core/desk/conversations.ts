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
  /** About how many characters it holds, and when its last turn ended. Kept for side questions. */
  length: z.number().optional(),
  usedAt: z.number().optional(),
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
/** For how long a model's cache is sure to hold a conversation. */
const warmMs = 5 * 60_000;
/** In characters. Less than this costs little to read again. */
const longLength = 12_000;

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
    return current.startsWith('asker:') ? this.keyOfAsker('user') : current;
  }

  /** The process of the terminal that has the standing conversation, while it runs. */
  get terminal(): ProcessMark | undefined {
    const { borrower } = this.known;
    return borrower && isAlive(borrower) ? borrower : undefined;
  }

  /**
   * The key for what one asker asks about one subject, so that a follow-up finds the first question.
   * With no subject to tie them, a question does not pay for reading a long and cold conversation.
   */
  forQuestion(asker: string, subject?: string): string {
    const first = this.keyOfAsker(asker);
    if (subject !== undefined) return `${first}:${subject}`;
    const {
      key = first,
      length = 0,
      usedAt = 0,
    } = this.known.sessions.findLast(({ key }) => key === first || key.startsWith(`${first}\n`)) ??
    {};
    const isWorthLeaving = length > longLength && Date.now() - usedAt > warmMs;
    return isWorthLeaving ? `${first}\n${usedAt}` : key;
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
    const sessions = [...this.others(key), { ...this.find(key), key, id, folder }].filter(
      (session, at, all) => at >= all.length - maxRemembered || session.key === this.standing,
    );
    this.save({ sessions });
  }

  /** Notes that a turn has ended, and how many characters it added. */
  grow(key: string, characters: number): void {
    const known = key.startsWith('asker:') && this.find(key);
    if (!known) return;
    const grown = { ...known, length: (known.length ?? 0) + characters, usedAt: Date.now() };
    this.save({ sessions: [...this.others(key), grown] });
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

  private keyOfAsker(asker: string): string {
    return `asker:${this.known.era}:${asker}`;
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
