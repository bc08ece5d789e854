import { randomUUID, type UUID } from 'node:crypto';
import type { Gist } from './entry';

/** Something to tell a desk. */
export interface Letter {
  /** A desk's name, `user`, `session` or `office`. */
  from: string;
  /** Shown to the model as it is. May come from anyone. */
  text: string;
  /** Written by Desks, and shown after the text: what this is and what to do with it. */
  note: string;
  /** Shown to the user in place of the text. */
  gist?: Gist;
  /** Called just before it goes to the process. If this throws, it does not go. */
  onSending?: () => void;
  /** Called when the process reports that it has taken it in. */
  onTaken?: () => void;
}

/** A letter that begins a piece of work. */
export interface Message extends Letter {
  /** A question only wants an answer; a chore is housekeeping that the office asks for. */
  kind: 'question' | 'task' | 'chore';
  /** What the work is for, such as `ticket:ID` or `job:NAME`. */
  subject?: string;
  /** Which of the desk's conversations it belongs to. A new key starts a fresh one; by default, the current one. */
  conversation?: string;
  /** Keeps its conversation and process to itself, so that later messages return to the current one. */
  isAside?: boolean;
  /** Where its conversation works, such as a worktree. By default, the desk's own folder. */
  folder?: string;
  /** Lower goes first; 0 by default. Equals go in order of arrival. */
  priority?: number;
}

export type Outcome =
  | { ok: true; text: string }
  | {
      ok: false;
      /** `stopped`: by the user. `closed`: the office went down. `failed`: anything else. */
      cause: 'stopped' | 'closed' | 'failed';
      reason: string;
    };

/** Keeps a piece of work open past the end of a turn, until one of these is called. */
export interface Hold {
  release(): void;
  /** Continues the work with a further letter, in its own conversation. */
  resume(letter: Letter): void;
}

/** A letter in the inbox, or on its way to the model. */
export interface Mail {
  id: UUID;
  letter: Letter;
  work: Work;
}

/**
 * A message and all that follows from it. It is over when a turn for it has ended and nothing holds
 * it open, such as a pending answer or a background task; that turn's final text is its outcome.
 */
export class Work {
  readonly outcome: Promise<Outcome>;
  /** Fixed when its first letter is sent. */
  conversation: string | undefined;
  isOver = false;
  isBegun = false;

  private settle!: (outcome: Outcome) => void;
  private holds = 0;
  private finalText = '';

  constructor(
    readonly message: Message,
    private readonly post: (mail: Mail) => void,
  ) {
    this.conversation = message.conversation;
    this.outcome = new Promise((resolve) => (this.settle = resolve));
  }

  /** Queues a letter for this work. It stays open at least until that letter's turn has ended. */
  add(letter: Letter): void {
    this.holds++;
    this.post({ id: randomUUID(), letter, work: this });
  }

  hold(): Hold {
    let isHeld = true;
    this.holds++;
    const release = (): void => {
      if (isHeld) this.letGo();
      isHeld = false;
    };
    return {
      release,
      resume: (letter) => {
        if (isHeld && !this.isOver) this.add(letter);
        release();
      },
    };
  }

  /** Records the final text of a turn for this work. */
  heard(text: string): void {
    this.finalText = text;
  }

  /** Ends the hold that `add` took. */
  letGo(): void {
    if (--this.holds === 0) this.end({ ok: true, text: this.finalText });
  }

  end(outcome: Outcome): void {
    this.isOver = true;
    this.settle(outcome);
  }
}
