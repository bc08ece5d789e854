import type { SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import type { Host } from '../../core/agent/host';
import { answerToolHook, type Bounds } from './tool-hook';

const leavingPrompt = z.object({
  tool_input: z.object({ command: z.string(), dangerouslyDisableSandbox: z.literal(true) }),
});
const anyPrompt = z.object({ hook_event_name: z.literal('PermissionRequest') });

/**
 * Answers the tool hooks of one terminal. Claude Code asks before a command leaves the sandbox even
 * if a hook has allowed it, so that prompt is answered here for what the user has just approved.
 */
export class TerminalHooks {
  /** By their text, since the prompt does not name its call. */
  private readonly approved = new Set<string>();

  async answer(
    event: unknown,
    bounds: Bounds,
    host: Pick<Host, 'guard'>,
    signal: AbortSignal,
  ): Promise<SyncHookJSONOutput> {
    if (anyPrompt.safeParse(event).success) return this.answerPrompt(event);
    const approval: { command?: string } = {};
    const guard: Host['guard'] = async (call) => {
      this.approved.delete(call.command ?? '');
      const verdict = await host.guard(call);
      const isApproved = verdict.decision === 'allow' && verdict.isApproved;
      if (isApproved && (verdict.leavesSandbox || call.leavesSandbox))
        approval.command = call.command;
      return verdict;
    };
    const answer = await answerToolHook(event, bounds, { guard }, signal);
    if (approval.command !== undefined)
      this.approved.add(amendedCommand(answer) ?? approval.command);
    return answer;
  }

  private answerPrompt(event: unknown): SyncHookJSONOutput {
    const command = leavingPrompt.safeParse(event).data?.tool_input.command;
    if (command === undefined || !this.approved.delete(command)) return {};
    return {
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    };
  }
}

function amendedCommand({ hookSpecificOutput: output }: SyncHookJSONOutput): string | undefined {
  const command = output?.hookEventName === 'PreToolUse' && output.updatedInput?.command;
  return typeof command === 'string' ? command : undefined;
}
