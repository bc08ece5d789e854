import type * as z from 'zod';
import type { ToolCall } from './tool-use';

/** A call may wait this long for the user or for another desk. */
export const longestWaitSeconds = 7 * 24 * 3600;

/** With no decision, the agent's own permissions decide. */
export type Verdict =
  | { decision: 'deny'; reason: string }
  | {
      decision?: 'allow' | 'ask';
      /** For the user who is asked. */
      why?: string;
      /** To run in place of the call's command. */
      command?: string;
      /** Runs the command outside the sandbox. Only for what the user has approved. */
      leavesSandbox?: boolean;
      /** To give a subagent in place of the call's prompt. */
      prompt?: string;
      /** To read in place of the call's file. */
      file?: string;
      /** For the model to read along with the call's result. */
      note?: string;
      /** The user has approved the call. The agent may ask all the same, and is then told yes. */
      isApproved?: boolean;
    };

/** A call that the agent's permissions leave to the user. */
export interface PermissionRequest extends Omit<ToolCall, 'cwd' | 'bySubagent'> {
  reason?: string;
  /** False where a rule or a hook wants the user asked each time. */
  canRemember: boolean;
}

export type Permission =
  | {
      isAllowed: true;
      /** By the text of each question. */
      answers?: Record<string, string>;
    }
  | { isAllowed: false; reason: string };

export interface HostTool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** Gives the text for the model. What it throws is reported as the tool's error. */
  run(input: unknown, call: { id: string; signal: AbortSignal }): Promise<string>;
}

/** What goes to the model with a message, for the files that are attached to it. */
export interface Enclosures {
  texts: string[];
  /** Their paths, since the agent fits them to the model's limits. */
  pictures: string[];
  pdfs: Buffer[];
  /** To add to the message's note. */
  note: string;
}

/** What an agent's process may call back for. */
export interface Host {
  tools: HostTool[];
  /** Sees every call, a subagent's too, whatever the permission mode. If it throws, the call is denied. */
  guard(call: ToolCall): Promise<Verdict>;
  /** Awaited before the next model call, after a call that never came to `guard`, or failed in `tools`. */
  afterFailedCall(signal: AbortSignal): Promise<void>;
  askPermission(request: PermissionRequest): Promise<Permission>;
  /** `undefined` if nothing is attached. It never rejects. */
  enclosuresOf?(message: { from: string; text: string }): Promise<Enclosures> | undefined;
  /** What to tell the model after the agent has refused to read a file for its format. */
  readUnreadable?(call: ToolCall): Promise<string | undefined>;
  /** What to tell the model after its conversation has been compacted. */
  afterCompaction(): Promise<string>;
}

/** For a process that only talks. */
export const closedHost: Host = {
  tools: [],
  guard: () => Promise.resolve({ decision: 'deny', reason: 'No tool may be used here.' }),
  afterFailedCall: () => Promise.resolve(),
  askPermission: () => Promise.resolve({ isAllowed: false, reason: 'Nobody can be asked here.' }),
  afterCompaction: () => Promise.resolve(''),
};
