import type { Credential } from '../agent/credential';

export type DeskState =
  | 'asleep'
  | 'starting'
  | 'idle'
  | 'working'
  | 'asking'
  | 'needs-you'
  | 'rate-limited'
  | 'not-signed-in'
  | 'failed'
  /** Held back by a cap. Its work stays queued. */
  | 'paused'
  /** Its conversation is open in interactive Claude Code. */
  | 'in-terminal';

/** What clients see of a desk. */
export interface DeskStatus {
  name: string;
  state: DeskState;
  /** What it is doing, whom it is asking, or why it is failed, paused or limited. */
  detail?: string;
  /** When a rate limit ends, in epoch milliseconds. */
  until?: number;
  /** Messages that wait in its inbox. */
  queued: number;
  /** Present while it has a process. The version is the process's own word. */
  process?: { pid: number; binary: string; version?: string; credential?: Credential };
}
