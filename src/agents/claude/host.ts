import type * as z from 'zod';

/** A call may wait this long for the user or for another desk. */
export const longestWaitSeconds = 7 * 24 * 3600;

/** A tool call that is about to run. */
export interface ToolCall {
  id: string;
  tool: string;
  input: Record<string, unknown>;
  /** The process's current folder, which follows its `cd` commands. */
  cwd: string;
  /** The type of the subagent that makes the call, if it is not the desk itself. */
  subagent?: string;
  /** Aborts when the call is no longer wanted. */
  signal: AbortSignal;
}

/** With no decision, Claude Code's own permissions decide. `input` replaces the call's input. */
export type Verdict =
  | { decision: 'deny'; reason: string }
  | {
      decision?: 'allow' | 'ask';
      input?: Record<string, unknown>;
      /** The call has been approved. Claude Code may ask all the same, as it does for `.claude`. */
      isApproved?: boolean;
    };

/** A call that Claude Code's permissions leave to the user. */
export interface PermissionRequest extends Omit<ToolCall, 'cwd' | 'subagent'> {
  reason?: string;
  /** Whether Claude Code offers to allow the like for the rest of this process's life. */
  canRemember: boolean;
}

export type Permission =
  | { isAllowed: true; input?: Record<string, unknown>; remember?: boolean }
  | { isAllowed: false; reason: string };

export interface HostTool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** Gives the text for the model. What it throws is reported as the tool's error. */
  run(input: unknown, call: { id: string; signal: AbortSignal }): Promise<string>;
}

/** What a Claude Code process may call back for. */
export interface Host {
  tools: HostTool[];
  /** Sees every call, a subagent's too, whatever the permission mode. If it throws, the call is denied. */
  guard(call: ToolCall): Promise<Verdict>;
  /** Awaited before the next model call, after a call that never came to `guard`, or failed in `tools`. */
  pace(signal: AbortSignal): Promise<void>;
  askPermission(request: PermissionRequest): Promise<Permission>;
  /** What to tell the model after its conversation has been compacted. */
  afterCompaction(): Promise<string>;
}

/** For a process that only talks. */
export const closedHost: Host = {
  tools: [],
  guard: () => Promise.resolve({ decision: 'deny', reason: 'No tool may be used here.' }),
  pace: () => Promise.resolve(),
  askPermission: () => Promise.resolve({ isAllowed: false, reason: 'Nobody can be asked here.' }),
  afterCompaction: () => Promise.resolve(''),
};
