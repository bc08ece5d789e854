import type { HookCallback } from '@anthropic-ai/claude-agent-sdk/core';
import type { Host } from '../../core/agent/host';

/**
 * Caps are kept where calls are guarded, but a call of an unknown tool, or one with bad input, never
 * comes that far. The hook makes up for it before the next model call, as it does after one of the
 * host's own tools has failed. It learns of both through the host that this gives back.
 */
export function watchingFailedCalls(host: Host): { host: Host; afterBatch: HookCallback } {
  const sound = new Set<string>();
  return {
    host: {
      ...host,
      guard(call) {
        sound.add(call.id);
        return host.guard(call);
      },
      tools: host.tools.map((tool) => ({
        ...tool,
        run: (input, call) =>
          tool.run(input, call).catch((error: unknown) => {
            sound.delete(call.id);
            throw error;
          }),
      })),
    },
    async afterBatch(event, _id, { signal }) {
      const calls = 'tool_calls' in event ? event.tool_calls : [];
      const unsound = calls.filter(({ tool_use_id: id }) => !sound.delete(id));
      if (unsound.length > 0) await host.afterFailedCall(signal);
      return {};
    },
  };
}
