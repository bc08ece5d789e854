import { randomUUID, type UUID } from 'node:crypto';
import type { MessageCard, Recalled } from './entry';

/** Something to tell a desk, which it gets one turn for. */
export interface Prompt {
  /** A desk's name, `user`, `session` or `office`. */
  from: string;
  /** Shown to the model as it is. May come from anyone. */
  text: string;
  /** Written by Desks, and shown after the text: what this is and what to do with it. */
  note: string;
  /** The turn is for summarising the conversation, and nothing is said to the model. */
  isCompaction?: boolean;
  /** Shown to the user in place of the text. */
  card?: MessageCard;
  /** What its note brings from the desk's past, for the user to see. */
  recalled?: Recalled[];
  /** Called just before it goes to the process. If this throws, it does not go. */
  onSending?: () => void;
  /** Called when the process reports that it has taken it in. */
  onTaken?: () => void;
}

/** The prompt that begins a piece of work. */
export interface Message extends Prompt {
  /** A question only wants an answer; a chore is housekeeping that the office asks for. */
  kind: 'question' | 'task' | 'chore';
  /** What the work is for, such as `ticket:ID` or `job:NAME`. */
  subject?: string;
  /** The id of earlier work that this continues, as after a restart. By default, a new one. */
  workId?: string;
  /** Its conversation's key. A known one resumes, and a new one begins. By default, the user's standing one. */
  conversation?: string;
  /** Its conversation ends with it, so nothing else may be sent there: a job's has limits of its own. */
  isOneOff?: boolean;
  /** Where its conversation works, such as a worktree. By default where it did before, or in the desk's folder. */
  folder?: string;
  /** Lower goes first; 0 by default. Equals go in order of arrival. */
  priority?: number;
  /** Called with what the desk adds after the work is over, as when a command of its ends. */
  onAddition?: (text: string) => void;
}

export type Outcome =
  | { ok: true; text: string }
  | {
      ok: false;
      /** `stopped`: by the user. `closed`: the office went down. `failed`: anything else. */
      cause: 'stopped' | 'closed' | 'failed';
      reason: string;
    };

/** Keeps a piece of work open until one of these is called. Its desk is free meanwhile. */
export interface Continuation {
  release(): void;
  /** Continues the work with a further prompt, in its own conversation. */
  resume(prompt: Prompt): void;
}

/** A prompt in the inbox, or on its way to the model. */
export interface QueuedPrompt {
  id: UUID;
  prompt: Prompt;
  work: Work;
}

/**
 * A message and all that follows from it. It is over when its prompts have had their turns and
 * nothing keeps it open, such as a pending answer or a subagent.
 */
export class Work {
  readonly id: string;
  readonly outcome: Promise<Outcome>;
  /** For the standing conversation, it is fixed when the first prompt is sent. */
  conversation: string | undefined;
  isOver = false;
  isBegun = false;
  /** While set, its prompts stay in the inbox. */
  isSetAside = false;
  /** The work that its message is to be read in. See `LiveDesk.steer`. */
  steers?: Work;

  private settle!: (outcome: Outcome) => void;
  private openCount = 0;
  private promptCount = 0;
  private answer = '';
  private isAnswered = false;

  constructor(
    readonly message: Message,
    private readonly enqueue: (queued: QueuedPrompt) => void,
  ) {
    this.id = message.workId ?? randomUUID();
    this.conversation = message.conversation;
    this.outcome = new Promise((resolve) => (this.settle = resolve));
  }

  /** Whether it has had all its turns for now, and is only kept open. */
  get isParked(): boolean {
    return !this.isOver && this.promptCount === 0;
  }

  /** The work that it steers, while that can go on. Otherwise it is work of its own. */
  get steered(): Work | undefined {
    const { steers } = this;
    return steers && !steers.isOver && !steers.isSetAside ? steers : undefined;
  }

  /** Queues a prompt for this work, which stays open until `finishPrompt` is called for it. */
  add(prompt: Prompt): void {
    this.openCount++;
    this.promptCount++;
    this.enqueue({ id: randomUUID(), prompt, work: this });
  }

  finishPrompt(): void {
    this.promptCount--;
    this.closeOne();
  }

  keepOpen(): Continuation {
    let isKept = true;
    this.openCount++;
    const release = (): void => {
      if (isKept) this.closeOne();
      isKept = false;
    };
    return {
      release,
      resume: (prompt) => {
        if (isKept && !this.isOver) this.add(prompt);
        release();
      },
    };
  }

  /** The last one that is set becomes the outcome. */
  setAnswer(text: string): void {
    this.answer = text;
  }

  /** Puts a later remark after the answer. */
  addToAnswer(text: string): void {
    if (text.trim() === '') return;
    if (!this.isOver) this.answer = `${this.answer}\n\n${text}`.trimStart();
    else if (this.isAnswered) this.message.onAddition?.(text);
  }

  /** Ends it with the answer so far, whatever keeps it open. */
  finish(): void {
    this.end({ ok: true, text: this.answer });
  }

  end(outcome: Outcome): void {
    if (this.isOver) return;
    this.isAnswered = outcome.ok;
    this.isOver = true;
    this.settle(outcome);
  }

  private closeOne(): void {
    if (--this.openCount === 0) this.finish();
  }
}
