import type { SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import type { Host, ToolCall, Verdict } from './host';
import { allowedSubagents, hasTool, ownToolPrefix, toolNamedBy, type ToolCap } from './tools';

const eventSchema = z.object({
  tool_use_id: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()).catch({}),
  cwd: z.string(),
  agent_id: z.string().optional(),
  agent_type: z.string().default('subagent'),
});

/** Answers a PreToolUse hook. It never throws, since Claude Code would then run the tool. */
export async function answerToolHook(
  event: unknown,
  cap: ToolCap,
  host: Pick<Host, 'guard'>,
  signal: AbortSignal,
): Promise<SyncHookJSONOutput> {
  let verdict: Verdict;
  try {
    const call = callIn(eventSchema.parse(event), signal);
    verdict = beyondCap(cap, call) ?? (await host.guard(call));
  } catch (error) {
    verdict = { decision: 'deny', reason: `Desks could not check this: ${messageOf(error)}` };
  }
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: verdict.decision,
      ...('reason' in verdict
        ? { permissionDecisionReason: verdict.reason }
        : { updatedInput: verdict.input }),
    },
  };
}

function callIn(event: z.output<typeof eventSchema>, signal: AbortSignal): ToolCall {
  return {
    id: event.tool_use_id,
    tool: event.tool_name,
    input: event.tool_input,
    cwd: event.cwd,
    subagent: event.agent_id === undefined ? undefined : event.agent_type,
    signal,
  };
}

/** The `tools` option caps built-in tools only, and not which subagents may be called. */
function beyondCap(cap: ToolCap, { tool, input }: ToolCall): Verdict | undefined {
  if (tool.startsWith('mcp__') && !tool.startsWith(ownToolPrefix) && !hasTool(cap, tool)) {
    return { decision: 'deny', reason: `${tool} is not among this desk's tools.` };
  }
  const subagents = toolNamedBy(tool) === 'Agent' ? allowedSubagents(cap) : undefined;
  if (subagents && !subagents.some((name) => name === input.subagent_type)) {
    return { decision: 'deny', reason: `This desk may call only: ${subagents.join(', ')}.` };
  }
  return undefined;
}
