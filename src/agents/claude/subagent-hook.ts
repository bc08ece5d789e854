import * as z from 'zod';

const agentCall = z.object({
  cwd: z.string(),
  tool_input: z.looseObject({ subagent_type: z.string(), prompt: z.string() }),
});

/**
 * Answers a PreToolUse hook on the Agent tool by putting text before the subagent's prompt. A
 * SubagentStart hook would be cut at 10,000 characters. It decides no permission.
 */
export function prefacePrompt(
  event: unknown,
  prefaceFor: (type: string, cwd: string) => string | undefined,
): object | undefined {
  const call = agentCall.safeParse(event).data;
  const preface = call && prefaceFor(call.tool_input.subagent_type, call.cwd);
  if (!preface) return undefined;
  const updatedInput = { ...call.tool_input, prompt: `${preface}\n\n${call.tool_input.prompt}` };
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } };
}
