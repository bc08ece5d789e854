import type {
  PreToolUseHookSpecificOutput,
  SyncHookJSONOutput,
} from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import type { Host, Verdict } from '../../core/agent/host';
import type { CommandTerms, ToolCall, ToolUse } from '../../core/agent/tool-use';
import { commandTerms } from './command-policy';
import { permissionRules, type LaunchPlan } from './plan';
import { allowedSubagents, hasTool, type ToolCap } from './tools';
import { withNamesQuoted } from './quote-names';
import { amendedInput, toolUseOf } from './tool-use';

const eventSchema = z.object({
  tool_use_id: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()).catch({}),
  cwd: z.string(),
  agent_id: z.string().optional(),
  agent_type: z.string().default('subagent'),
});

/** What a process may use, and the permission rules that it started with. */
export interface Bounds {
  cap: ToolCap;
  rules?: readonly string[];
  termsOf?: (use: ToolUse) => CommandTerms & Pick<ToolUse, 'leavesSandbox'>;
}

export function boundsOf(plan: LaunchPlan): Bounds {
  return { cap: plan.cap, rules: permissionRules(plan), termsOf: (use) => commandTerms(plan, use) };
}

type HookAnswer = Omit<PreToolUseHookSpecificOutput, 'hookEventName'>;

/** Answers a PreToolUse hook. It never throws, since Claude Code would then run the tool. */
export async function answerToolHook(
  event: unknown,
  bounds: Bounds,
  host: Pick<Host, 'guard'>,
  signal: AbortSignal,
): Promise<SyncHookJSONOutput> {
  let answer: HookAnswer;
  try {
    const call = callIn(eventSchema.parse(event), signal);
    if (call.kind === 'command') Object.assign(call, bounds.termsOf?.(call));
    answer = answerOf(beyondCap(bounds.cap, call) ?? (await host.guard(call)), call, bounds);
  } catch (error) {
    answer = denial(`Desks could not check this: ${messageOf(error)}`);
  }
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } };
}

function answerOf(verdict: Verdict, call: ToolCall, { rules }: Bounds): HookAnswer {
  if (verdict.decision === 'deny') return denial(verdict.reason);
  let command = verdict.command ?? call.command;
  if (call.tool === 'Bash' && command && rules) command = withNamesQuoted(command, rules);
  const amended = { ...verdict, command: command === call.command ? undefined : command };
  return {
    permissionDecision: verdict.decision,
    permissionDecisionReason: verdict.why,
    updatedInput: amendedInput(call.input, amended),
    additionalContext: verdict.note,
  };
}

function denial(reason: string): HookAnswer {
  return { permissionDecision: 'deny', permissionDecisionReason: reason };
}

function callIn(event: z.output<typeof eventSchema>, signal: AbortSignal): ToolCall {
  return {
    ...toolUseOf(event.tool_name, event.tool_input),
    id: event.tool_use_id,
    cwd: event.cwd,
    bySubagent: event.agent_id === undefined ? undefined : event.agent_type,
    signal,
  };
}

/** The `tools` option caps built-in tools only, and not which subagents may be called. */
function beyondCap(cap: ToolCap, { kind, tool, input }: ToolCall): Verdict | undefined {
  if (kind === 'mcp' && !hasTool(cap, tool)) {
    return { decision: 'deny', reason: `${tool} is not among this desk's tools.` };
  }
  const subagents = kind === 'subagent' ? allowedSubagents(cap) : undefined;
  if (subagents && !subagents.some((name) => name === input.subagent_type)) {
    return { decision: 'deny', reason: `This desk may call only: ${subagents.join(', ')}.` };
  }
  return undefined;
}
