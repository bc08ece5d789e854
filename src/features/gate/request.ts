import type { ToolUse } from '../../core/agent/tool-use';
import type { Action } from './action';
import { speaksOfMoney } from './rules/money';

/** One call that waits at the gate. */
export interface Request extends Pick<ToolUse, 'tool' | 'input' | 'purpose' | 'edit'> {
  desk: string;
  /** The exact action, as the user sees it. */
  text: string;
  actions: Action[];
  /** The folder in which a command would run. */
  cwd?: string;
  subagent?: string;
}

export interface Decision {
  isApproved: boolean;
  by: 'user' | 'standing' | 'gatekeeper' | 'nobody';
  reason?: string;
}

/** The tool with which a desk asks to have a plan approved. */
export const planTool = 'request_approval';

/** A plan that speaks of money counts as a payment, which only the user can approve. */
export function planActions(plan: string): Action[] {
  const rule = planTool;
  const asked: Action = { kind: 'plan', rule };
  return speaksOfMoney(plan) ? [asked, { kind: 'payment', rule }] : [asked];
}

/** What the user is shown of a call: the command or file if that says all, else the whole input. */
export function actionText({ kind, tool, input, command, paths }: ToolUse): string {
  if (kind !== 'mcp' && command !== undefined) return command;
  if (kind === 'write') return `${tool} ${paths.join(' ')}`;
  return `${tool} ${JSON.stringify(input, undefined, 2)}`;
}
