import type { Query } from '@anthropic-ai/claude-agent-sdk/core';
import type { ToolCall } from '../../core/agent/tool-use';

/** A call, with what the server of an MCP tool says of that tool. A hook's event does not tell. */
export async function withHints(
  call: ToolCall,
  query: Pick<Query, 'mcpServerStatus'>,
): Promise<ToolCall> {
  const servers = await query.mcpServerStatus().catch(() => []);
  const hints = servers.flatMap(({ name: server, tools = [] }) =>
    tools
      .filter(({ name }) => spelled(`mcp_${server}_${name}`) === spelled(call.tool))
      .map(({ annotations }) => annotations ?? {}),
  );
  if (hints.length === 0) return call;
  // Two tools may come out with one spelling.
  const isReadOnly = hints.every(({ readOnly }) => readOnly);
  return {
    ...call,
    isReadOnly,
    isDestructive: !isReadOnly && hints.some(({ destructive }) => destructive),
  };
}

/** In a tool's full name, Claude Code puts underscores for the characters that the API refuses. */
function spelled(name: string): string {
  return name.replace(/[^a-zA-Z0-9-]+/g, '_');
}
