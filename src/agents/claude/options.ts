import type { CanUseTool, HookCallback, Options } from '@anthropic-ai/claude-agent-sdk/core';
import { longestWaitSeconds, type Host } from '../../core/agent/host';
import type { LaunchPlan } from './plan';
import { SYSTEM_PROMPT_DYNAMIC_BOUNDARY } from './sdk';
import type { Suspension } from './suspension';
import { answerToolHook, boundsOf } from './tool-hook';
import { hookedTools, toolServer } from './tool-server';
import { builtInToolsOf, deniedToolsOf, mayUseServers } from './tools';
import { afterUnreadable } from './unreadable';
import { supports } from './versions';
import type { Install } from './installs';
import { watchingFailedCalls } from './failed-calls';
import { toolUseOf } from './tool-use';

/** Claude Code cuts one hook's context at 10,000 characters, so several hooks carry a part each. */
const contextParts = { count: 12, length: 9000 };
/** Time for SessionEnd hooks, which Claude Code would end after 1.5 seconds. */
export const exitHooksLimitMs = 55_000;

export function sdkOptions(
  plan: LaunchPlan,
  install: Install,
  given: Host,
  suspension: Suspension,
): Options {
  const watched = watchingFailedCalls({
    ...given,
    guard: (call) => suspension.guard(call),
    askPermission: (request) => suspension.askPermission(request),
  });
  const { host } = watched;
  const afterBatch: HookCallback = async (event, id, options) => {
    const ids = 'tool_calls' in event ? event.tool_calls.map((call) => call.tool_use_id) : [];
    const stopReason = event.agent_id === undefined ? suspension.reasonToEnd(ids) : undefined;
    if (stopReason) return { continue: false, stopReason };
    await watched.afterBatch(event, id, options);
    return afterUnreadable(event, plan, host, options.signal);
  };
  const { name, env, instructions, situation, cap, settings } = plan;
  const { cwd, model, effort, maxTurns, maxBudgetUsd, resume } = plan;
  const { permissionMode, settingSources, persistSession } = plan;
  const bounds = boundsOf(plan);
  const delivery = supports(install.version, 'privateSettings') ? 'initialize' : 'argv';
  const hasOwnTools = host.tools.length > 0;

  return {
    ...{ cwd, model, effort, maxTurns, maxBudgetUsd, resume },
    ...{ permissionMode, settingSources, persistSession },
    pathToClaudeCodeExecutable: install.path,
    env: {
      CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS: String(exitHooksLimitMs),
      ...env,
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
      MCP_TOOL_TIMEOUT: String(longestWaitSeconds * 1000),
      CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: '0',
    },
    // A title saves the model call that would make one up. A resumed conversation has its own.
    title: plan.resume ? undefined : name,
    extraArgs: { name, 'replay-user-messages': null },
    includePartialMessages: true,
    // A snapshot would keep a changed definition out, and some accounts have none. See `Briefing`.
    systemPrompt: {
      type: 'custom',
      prompt: situation ? [instructions, SYSTEM_PROMPT_DYNAMIC_BOUNDARY, situation] : instructions,
      snapshot: false,
    },
    tools: builtInToolsOf(cap),
    disallowedTools: deniedToolsOf(cap),
    allowedTools: [...plan.allowedTools, ...(hasOwnTools ? ['mcp__desks'] : [])],
    allowDangerouslySkipPermissions: plan.permissionMode === 'bypassPermissions',
    mcpServers: { ...plan.mcpServers, ...(hasOwnTools && { desks: toolServer(host, plan.cwd) }) },
    mcpServersDelivery: delivery,
    strictMcpConfig: !mayUseServers(cap),
    settings: { crossSessionInbound: 'refuse', ...settings },
    settingsDelivery: delivery,
    hooks: {
      PreToolUse: [
        {
          matcher: hookedTools,
          timeout: longestWaitSeconds,
          hooks: [(event, _id, { signal }) => answerToolHook(event, bounds, host, signal)],
        },
      ],
      PostToolBatch: [{ timeout: longestWaitSeconds, hooks: [afterBatch] }],
      SessionStart: [{ matcher: 'compact', hooks: compactionHooks(host) }],
    },
    canUseTool: permissionCallback(host),
  };
}

function compactionHooks(host: Host): HookCallback[] {
  const { count, length } = contextParts;
  return Array.from({ length: count }, (_, index) => async (event) => {
    const text = event.agent_id === undefined ? await host.afterCompaction() : '';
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
      ...toolUseOf(tool, input),
      id: toolUseID,
      signal,
      reason: decisionReason,
      canRemember: suggestions.length > 0,
    });
    if (!permission.isAllowed) return { behavior: 'deny', message: permission.reason };
    return {
      behavior: 'allow',
      updatedInput: permission.answers ? { ...input, answers: permission.answers } : input,
    };
  };
}
