import type { ToolUse } from '../../core/agent/tool-use';
import type { Action } from './action';

/** One call that waits at the gate. */
export interface Request extends Pick<ToolUse, 'tool' | 'input' | 'purpose' | 'edit'> {
  desk: string;
  /** The exact action, as the user sees it. */
  text: string;
  actions: Action[];
  /** The folder in which a command would run. */
  cwd?: string;
  subagent?: string;
  /** Whether it runs outside the sandbox once it is approved. */
  leavesSandbox?: boolean;
  /** In place of "Approve Once", where a yes lasts longer than the call. */
  onceLabel?: string;
}

export interface Decision {
  isApproved: boolean;
  by: 'user' | 'standing' | 'gatekeeper' | 'nobody';
  reason?: string;
}

/** The tool with which a desk asks to have a plan approved. */
export const planTool = 'request_approval';

/** What the user is shown of a call: the command or file if that says all, else the whole input. */
export function actionText({ kind, tool, input, command, paths }: ToolUse): string {
  if (kind !== 'mcp' && command !== undefined) return command;
  if (kind === 'write') return `${tool} ${paths.join(' ')}`;
  return `${tool} ${JSON.stringify(input, undefined, 2)}`;
}
