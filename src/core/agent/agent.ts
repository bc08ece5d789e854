import type { UUID } from 'node:crypto';
import { InputError } from '../../base/errors';
import type { Desk } from '../team/team';
import type { Credential } from './credential';
import type { AgentEvent } from './events';
import type { Host } from './host';
import type { BriefingPart, Spec } from './spec';
import type { CommandTerms, ToolUse } from './tool-use';

/** The program that sits at the desks. */
export interface Agent {
  /** What it can do on this machine, found by trying. */
  abilities(): Promise<{ canSandbox: boolean }>;
  /** What would pay for a process that started now. */
  credential(): Credential;
  /** This process's environment, as one that it starts should have it. */
  environment(): Record<string, string>;
  /** What the program would load by itself for this definition, such as its skills. */
  preloads(desk: Desk): BriefingPart[];
  start(spec: Spec, host: Host): Promise<Session>;
  /** How a process with this spec would run a command, for Desks to run one on its behalf. */
  commandPolicy(spec: Spec, command: string): Promise<CommandPolicy>;
  /** Runs a script as a command of a process with this spec, at no cost. Gives its exit code. */
  runSandboxed(spec: Spec, script: SandboxedScript): Promise<number>;
  /** What the folder's own settings would open in the sandbox, as text for the user. */
  sandboxWidening(spec: Spec): Promise<string | undefined>;
  /** Whether rules such as a job's cover a call. Their paths start at `cwd`. */
  covers(rules: readonly string[], use: ToolUse, cwd: string): boolean;
}

export interface SandboxedScript {
  /** For Bash. */
  script: string;
  /** Ends it, and rejects. */
  signal: AbortSignal;
  onOutput: (text: string) => void;
  mayConnect: (host: string) => Promise<boolean>;
}

export interface CommandPolicy extends CommandTerms {
  /** The command as a call of the agent's own, for the guards. */
  use: ToolUse;
  /** Whether the process could run commands itself. */
  hasShell: boolean;
  /** The shell's path, if there is one. */
  shell: string | undefined;
  env: Record<string, string>;
}

/** One running process of an agent. */
export interface Session {
  /** Settles when it can take a message; rejects with the cause if it ends first. */
  readonly ready: Promise<void>;
  /** Settles, with a description of how, once the process is gone and all its events are out. */
  readonly ended: Promise<string>;
  readonly pid: number | undefined;
  readonly binary: string;
  /** The process's own word, once it has given one. */
  readonly version?: string;
  readonly credential?: Credential;
  onEvent(listener: (event: AgentEvent) => void): void;
  /** `text` may come from anyone, and stays text. `note` is written by Desks, and follows it. */
  send(message: { id: UUID; from?: string; text: string; note: string }): void;
  /** Has the conversation summarised, in a turn of its own. */
  sendCompaction(id: UUID): void;
  /** Settles once every model call that has ended by now has had its `usage` event. */
  catchUpUsage(): Promise<void>;
  /** Ends the current turn and the given background tasks. */
  interrupt(taskIds?: readonly string[]): Promise<void>;
  /** Ends the current turn as an error, without telling the model that its step was rejected. */
  suspend(): Promise<void>;
  /** Starts no more calls in the current turn. Unless it gets to its answer, it ends as an error. */
  yieldTurn(): void;
  /**
   * Ends the turn with `answer` once this call has its result, which saves a closing remark. Where
   * the model has more to read than that result, the turn goes on.
   */
  endTurnAfter(callId: string, answer: string): void;
  stopTask(id: string): Promise<void>;
  /** Lets an idle process finish in its own time. */
  finish(): Promise<void>;
  /** Ends the process now, whatever it is doing. */
  stop(): Promise<void>;
}

/** `start` throws this when a program that has run before is gone, as during its update. */
export class AgentUnavailable extends InputError {}

/** `ready` rejects with this when the agent no longer has the session that it was to resume. */
export class LostConversation extends Error {}
