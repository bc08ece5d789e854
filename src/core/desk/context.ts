import type { Session } from '../agent/agent';
import type { AgentEvent } from '../agent/events';
import type { Entry } from './entry';
import type { Message, Outcome, Work } from './work';

/** What a process is started for. */
export interface Waking {
  conversation: string;
  /** The agent's id of that conversation, if it has begun. */
  resume?: string;
  work?: Work;
}

/** What a desk needs from around it. */
export interface DeskContext {
  launch(waking: Waking): Promise<Session>;
  /** Whether one more desk may wake. If not, it is told to `advance` when there is room. */
  hasRoom(): boolean;
  sleepAfterMs(): number;
  need(): string | undefined;
  asking(): string[];
  /** The message that begins a piece of work, as it is to be sent. */
  beforeWork(message: Message, conversation: string): Message;
  changed(): void;
  event(event: AgentEvent): void;
  entry(entry: Entry): void;
  finished(work: Work, outcome: Outcome): void;
}
