import type { Credential } from '../agent/credential';
import type { BackgroundTask } from '../agent/events';

export type DeskState =
  | 'asleep'
  | 'starting'
  | 'idle'
  | 'working'
  | 'asking'
  | 'needs-you'
  | 'rate-limited'
  /** The model or the agent cannot be reached. It tries again by itself. */
  | 'retrying'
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
  /** When it next tries, after a rate limit or an outage, in epoch milliseconds. */
  until?: number;
  /** The agent's own words for that trouble, without the time. */
  reason?: string;
  /** Messages that wait in its inbox. */
  queued: number;
  /** What its process runs in the background, if anything. */
  tasks?: BackgroundTask[];
  /** Present while it has a process. The version is the process's own word. */
  process?: { pid: number; binary: string; version?: string; credential?: Credential };
}
