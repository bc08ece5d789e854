import type { Exchange } from './exchange';
import type { Outlook } from './waiting';

export interface Letter {
  from: string;
  text: string;
  note: string;
  delegation?: Exchange['delegation'];
  onSending?: () => void;
  onTaken?: () => void;
}

export type Outcome =
  | { ok: true; text: string }
  | { ok: false; cause: 'stopped' | 'closed' | 'failed'; reason: string };

export interface Hold {
  release(): void;
  resume(letter: Letter): void;
}

/** A piece of work at a desk. */
export interface Work {
  readonly message: { subject?: string; isAside?: boolean };
  readonly conversation: string | undefined;
  readonly outcome: Promise<Outcome>;
  readonly isOver: boolean;
  hold(): Hold;
}

/** The way to desks that exchanges are handed. */
export interface Post extends Outlook {
  deliver(
    desk: string,
    message: Letter & { kind: 'question' | 'task'; subject?: string; conversation?: string },
  ): Work;
  workOf(desk: string): Work | undefined;
}
