/** What a tool does, whatever the agent program calls it. */
export type ToolKind =
  | 'command'
  | 'read'
  | 'write'
  | 'web-page'
  | 'web-search'
  /** A command in the sandbox waits to reach `host`. It comes only as a permission request. */
  | 'connection'
  | 'subagent'
  | 'question'
  /** One of the tools that Desks itself offers. */
  | 'desks'
  /** A tool of one of the user's MCP servers. */
  | 'mcp'
  /** The agent's own bookkeeping, such as its to-do list. */
  | 'internal'
  | 'other';

export interface Question {
  question: string;
  options: { label: string; description?: string }[];
  multiSelect: boolean;
}

/** One use of a tool, in the terms that features act on. */
export interface ToolUse {
  kind: ToolKind;
  /** The agent's own name for the tool: to show, and to match against the user's rules. */
  tool: string;
  /** The name without its server's, such as `ask`. */
  name: string;
  /** As the model gave it. Its fields mean something only for the kinds `desks` and `mcp`. */
  input: Record<string, unknown>;
  /** The part of the input that says most, such as the command or the path. */
  summary?: string;
  /** The model's own words on why. */
  purpose?: string;
  /** The files or folders that it names, as written. */
  paths: string[];
  command?: string;
  /** Set where the command is not for a POSIX shell. */
  shell?: 'powershell';
  /** The model asks to run the command outside the sandbox. */
  leavesSandbox?: boolean;
  /** The host of a web page or a connection. */
  host?: string;
  /** The text that a write puts in, in place of `before` or else of the whole file. */
  edit?: { before?: string; after: string };
  /** What an MCP tool's server says of it. With no word from the server, both are missing. */
  isReadOnly?: boolean;
  isDestructive?: boolean;
  subagent?: { name: string; prompt: string };
  questions?: Question[];
  /** For one of the agent's own tools that reaches beyond this machine or this turn. */
  effect?: 'schedule' | 'publish' | 'send' | 'delete';
}

/** What a process's settings mean for one command. */
export interface CommandTerms {
  /** What the user's rules say. `unsure`: none settles it. `ask`: they are to be asked each time. */
  ruling: 'allow' | 'unsure' | 'ask' | 'deny';
  /** Whether it runs in the sandbox. */
  isSandboxed: boolean;
  /** Whether a verdict can have it run outside. */
  canLeaveSandbox: boolean;
  /** Whether a rule or a mode that allows any program is all that speaks for it. */
  isOnlyBlanketAllowed: boolean;
}

/** A tool call that is about to run. A command has its terms. */
export interface ToolCall extends ToolUse, Partial<CommandTerms> {
  id: string;
  /** The process's current folder, which follows its `cd` commands. */
  cwd: string;
  /** The name of the subagent that makes the call, if it is not the desk itself. */
  bySubagent?: string;
  /** Desks would run it for the desk, as it does a ticket's check. */
  isOnItsBehalf?: boolean;
  /** Aborts when the call is no longer wanted. */
  signal: AbortSignal;
}

/** Whether it is a call of the tool of Desks with this name. */
export function isDesksTool(use: ToolUse, name: string): boolean {
  return use.kind === 'desks' && use.name === name;
}
