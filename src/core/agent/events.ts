import type { ToolUse } from './tool-use';

export type Trouble = 'rate-limit' | 'sign-in' | 'other';

/** What an agent's process reports. */
export type AgentEvent =
  | { type: 'turn-started'; sessionId: string; version: string }
  /** It has taken in the message that was sent with this id. May come twice. */
  | { type: 'taken'; messageId: string }
  | { type: 'text-delta'; text: string }
  | { type: 'text'; text: string }
  | ({ type: 'tool-call'; id: string; bySubagent: boolean } & ToolUse)
  | { type: 'tool-result'; id: string; text: string; isError: boolean }
  /**
   * What it and its subagents have spent since the last such event. Slightly negative where it
   * corrects a rounded reading. On a subscription the figure is notional, and not `isBilled`.
   */
  | { type: 'usage'; usd: number; isBilled: boolean }
  /** A model call failed. With `attempt`, the agent will try again at `until`. */
  | { type: 'trouble'; trouble: Trouble; until?: number; attempt?: number }
  /** All of its background tasks, whenever they change. */
  | { type: 'tasks'; tasks: { id: string; description: string; isSubagent: boolean }[] }
  | { type: 'compacted' }
  | {
      type: 'turn-ended';
      text: string;
      isError: boolean;
      /** The process began this turn itself, to read a background task's report. */
      isOwn: boolean;
      /** Its last reply ran into the limit on output. */
      isCutOff: boolean;
      /** Since the process began. */
      tokens: { input: number; output: number };
    };
