import type { HookInput, SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk/core';
import type { Host } from '../../core/agent/host';
import type { LaunchPlan } from './plan';
import { isWithinCap } from './tool-rules';
import { toolUseOf } from './tool-use';

/** Read says so by a file's ending: after the user's deny rules, but before any hook or prompt. */
const refusal = 'cannot read binary files';

/** After a batch of calls, has the host read the files that Read would not. */
export async function afterUnreadable(
  event: HookInput,
  plan: LaunchPlan,
  host: Host,
  signal: AbortSignal,
): Promise<SyncHookJSONOutput> {
  const { cwd, agent_id: agent, agent_type: name = 'subagent' } = event;
  const refused = ('tool_calls' in event ? event.tool_calls : []).filter(
    ({ tool_name: tool, tool_response: said }) =>
      tool === 'Read' && typeof said === 'string' && said.slice(0, 100).includes(refusal),
  );
  const texts: string[] = [];
  for (const { tool_use_id: id, tool_input: input } of refused) {
    const use = toolUseOf('Read', input as Record<string, unknown>);
    const call = { ...use, id, cwd, signal, bySubagent: agent && name };
    if (isWithinCap(plan.effective.permissions?.ask ?? [], call)) continue;
    const text = await host.readUnreadable?.(call);
    if (text) texts.push(text);
  }
  if (texts.length === 0) return {};
  const additionalContext = texts.join('\n\n');
  return { hookSpecificOutput: { hookEventName: 'PostToolBatch', additionalContext } };
}
