import type {
  CanUseTool,
  HookCallback,
  McpSdkServerConfigWithInstance,
  Options,
} from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { messageOf } from '../files/errors';
import { isRecord } from '../files/validate';
import type { Host, ToolCall, Verdict } from './host';
import type { LaunchPlan } from './plan';
import { createSdkMcpServer } from './sdk';
import {
  allowedSubagents,
  builtInToolsOf,
  deniedToolsOf,
  hasTool,
  ownToolPrefix,
  toolNamedBy,
  type ToolCap,
} from './tools';
import { supports } from './versions';

/** A call may wait this long for the user or for another desk. */
const longestWaitSeconds = 7 * 24 * 3600;
/** Claude Code cuts one hook's context at 10,000 characters, so several hooks carry a part each. */
const contextParts = { count: 12, length: 9000 };
/** These run in this process anyway. Guarding them here saves a trip through Claude Code's hooks. */
const guardedHere = ['ask', 'reply'];
const hookedTools = `^(?!${ownToolPrefix}(${guardedHere.join('|')})$)`;

export function sdkOptions(plan: LaunchPlan, host: Host): Options {
  const { name, install, env, instructions, cap, settings, ...passedOn } = plan;
  const delivery = supports(install.version, 'privateSettings') ? 'initialize' : 'argv';
  const hasOwnTools = host.tools.length > 0;

  return {
    ...passedOn,
    pathToClaudeCodeExecutable: install.path,
    env: {
      ...env,
      MCP_TOOL_TIMEOUT: String(longestWaitSeconds * 1000),
      CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: '0',
    },
    // A title saves the model call that would make one up. A resumed conversation has its own.
    title: plan.resume ? undefined : name,
    extraArgs: { name, 'replay-user-messages': null },
    includePartialMessages: true,
    // With a snapshot, a resumed conversation would keep the briefing that it began with.
    systemPrompt: { type: 'preset', preset: 'claude_code', append: instructions, snapshot: false },
    tools: builtInToolsOf(cap),
    disallowedTools: deniedToolsOf(cap),
    allowedTools: [...plan.allowedTools, ...(hasOwnTools ? ['mcp__desks'] : [])],
    allowDangerouslySkipPermissions: plan.permissionMode === 'bypassPermissions',
    mcpServers: { ...plan.mcpServers, ...(hasOwnTools && { desks: toolServer(host, plan.cwd) }) },
    mcpServersDelivery: delivery,
    settings: { crossSessionInbound: 'refuse', ...settings },
    settingsDelivery: delivery,
    hooks: {
      PreToolUse: [
        { matcher: hookedTools, timeout: longestWaitSeconds, hooks: [guardHook(cap, host)] },
      ],
      SessionStart: [{ matcher: 'compact', hooks: compactionHooks(host) }],
    },
    canUseTool: permissionCallback(host),
  };
}

const callContext = z.object({
  signal: z.instanceof(AbortSignal),
  _meta: z.object({ 'claudecode/toolUseId': z.string() }),
});

function toolServer(host: Host, cwd: string): McpSdkServerConfigWithInstance {
  return createSdkMcpServer({
    name: 'desks',
    alwaysLoad: true,
    tools: host.tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: tool.input.shape,
      handler: async (input, extra) => {
        try {
          const { signal, _meta } = callContext.parse(extra);
          const call = { id: _meta['claudecode/toolUseId'], signal };
          if (guardedHere.includes(tool.name)) {
            const verdict = await host.guard({
              ...call,
              tool: ownToolPrefix + tool.name,
              input,
              cwd,
            });
            if (verdict.decision === 'deny') throw new Error(verdict.reason);
          }
          const text = await tool.run(input, call);
          return { content: [{ type: 'text', text }] };
        } catch (error) {
          return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
        }
      },
    })),
  });
}

function guardHook(cap: ToolCap, host: Host): HookCallback {
  return async (event, _id, { signal }) => {
    if (event.hook_event_name !== 'PreToolUse') return {};
    const call: ToolCall = {
      id: event.tool_use_id,
      tool: event.tool_name,
      input: isRecord(event.tool_input) ? event.tool_input : {},
      cwd: event.cwd,
      subagent: event.agent_id === undefined ? undefined : (event.agent_type ?? 'subagent'),
      signal,
    };
    let verdict: Verdict;
    try {
      verdict = beyondCap(cap, call) ?? (await host.guard(call));
    } catch (error) {
      // Claude Code runs the tool if a hook throws.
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

function compactionHooks(host: Host): HookCallback[] {
  const { count, length } = contextParts;
  return Array.from({ length: count }, (_, index) => async () => {
    const text = await host.afterCompaction();
    const part = text.slice(index * length, (index + 1) * length).toWellFormed();
    if (part === '') return {};
    const label = `[Desks, part ${index + 1} of ${Math.ceil(text.length / length)}]`;
    const additionalContext = `${label}\n${part}`;
    return { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } };
  });
}

function permissionCallback(host: Host): CanUseTool {
  return async (tool, input, { toolUseID, signal, suggestions = [], decisionReason }) => {
    const permission = await host.askPermission({
      id: toolUseID,
      tool,
      input,
      signal,
      reason: decisionReason,
      canRemember: suggestions.length > 0,
    });
    if (!permission.isAllowed) return { behavior: 'deny', message: permission.reason };
    // Remembered for this process only: Desks never edits the user's settings files.
    const remembered = suggestions.map((update) => ({
      ...update,
      destination: 'session' as const,
    }));
    return {
      behavior: 'allow',
      updatedInput: permission.input ?? input,
      updatedPermissions: permission.remember ? remembered : undefined,
    };
  };
}
