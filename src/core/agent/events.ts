import type { InputTokens } from '../spend/charge';
import type { PlanLimit } from '../spend/plan-limit';
import type { Server } from './servers';
import type { ToolUse } from './tool-use';

/** An `outage` is a fault of the model's service or the network, which passes by itself. */
export type Trouble = 'rate-limit' | 'outage' | 'sign-in' | 'other';

/** A command or a subagent that runs beside the turns. */
export interface BackgroundTask {
  id: string;
  description: string;
  isSubagent: boolean;
}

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
  | { type: 'usage'; usd: number; isBilled: boolean; input?: InputTokens }
  /** How much of a subscription is used. */
  | { type: 'plan-use'; limits: PlanLimit[] }
  /** A model call failed. With `attempt`, the agent will try again at `until`. */
  | { type: 'trouble'; trouble: Trouble; until?: number; attempt?: number }
  /** All of its background tasks, whenever they change. */
  | { type: 'tasks'; tasks: BackgroundTask[] }
  /** The running turn has been given the report of a task that has ended. */
  | { type: 'report-read'; taskId: string }
  /** No turn runs, and none is to come for any task that has ended by now. */
  | { type: 'idle' }
  /** A hook that runs as the process ends did not finish. */
  /** One reason for each hook. */
  | { type: 'exit-hook-failed'; reasons: string[] }
  /** All of the user's MCP servers that it has, and how they are. May come unchanged. */
  | { type: 'servers'; servers: Server[] }
  | { type: 'compacted' }
  /** How many tokens the conversation takes up, of the model's `limit`. Comes before its turn's end. */
  | { type: 'context'; model: string; tokens: number; limit: number }
  | {
      type: 'turn-ended';
      /** The answer, or what went wrong. */
      text: string;
      isError: boolean;
      /** The process began this turn itself, to read a background task's report. */
      isOwn: boolean;
      /** Its last reply ran into the limit on output. */
      isCutOff: boolean;
      /** The ids of its tool calls that were denied, and so did not run. */
      deniedCalls?: string[];
      /** Since the process began. */
      tokens: { input: number; output: number };
    };
